## Code gives the result of its plain reading, or is refused.

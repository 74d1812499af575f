TESTS += \
	tests/differential/differential.test \
	tests/differential/guesses.test

/* The exact conditions under which a call gets somewhere.
 *
 * Constraints say what is true on a path, and may leave things out. The race check needs the
 * converse: that a call for which the condition holds is sure to get there. After
 *
 *     if (i == 0) return;
 *
 * the path is "the test i == 0 was false". A launch works that out for a given index. */
#ifndef KGEN_PATHS_H
#define KGEN_PATHS_H

#include "analyse/interpret/machine.h"

/* `condition` is NULL for one that cannot be known. */
const Path *extend_path(Machine *machine, const Path *path, const Value *condition, bool truth);
/* Whether they are the two ways of one branch. */
bool are_opposite(const Path *a, const Path *b);
const Path *join_paths(Machine *machine, const Path *a, const Path *b);

/* Whether no jump has reached a destination since it had the state `before`. */
bool has_same_paths(State before, State now);

/* A new bool that says whether the value is not zero, or else whether it is not negative. */
const Value *test_value(Machine *machine, Polynomial value, bool is_not_zero);
/* Of a number that joining two values has given: it is the first if the call came by `path`. */
void note_choice(Machine *machine, Polynomial joined, size_t symbol_mark, const Path *path);

#endif

/* Finds a read, after a loop, of a variable that is private to the loop's iterations. The serial
 * loop leaves its last value there, and the kernel does not.
 *
 * This is a data-flow analysis of the host function with one bit of state: whether the variable may
 * be stale. The loop sets it, and an assignment clears it. */
#ifndef KGEN_IN_PLACE_LATER_READS_H
#define KGEN_IN_PLACE_LATER_READS_H

#include "clang/in_place/nests.h"

/* NULL if there is none, or it was returned for an earlier nest. The variable must be automatic,
 * and every nest must have its captures. */
const Node *find_later_read(HostFunction *function, const Nest *nest, CXCursor variable);

#endif

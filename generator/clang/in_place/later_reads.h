/* Finds a read of the value that a loop has left in a private variable, which the serial loop gives
 * and its kernel does not. One bit flows through the host function: whether the variable may hold
 * such a value. A loop sets it, and an assignment clears it. */
#ifndef KGEN_IN_PLACE_LATER_READS_H
#define KGEN_IN_PLACE_LATER_READS_H

#include "clang/in_place/nests.h"

/* NULL if there is none, or it was given for an earlier nest. The variable is automatic, and every
 * nest has its captures. */
const Node *find_later_read(HostFunction *function, const Nest *nest, CXCursor variable);

#endif

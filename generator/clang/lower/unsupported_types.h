/* Gives an effect to each use of a type that a GPU's compiler gets wrong with no error, or with one
 * that names no line: long double, the built-in complex types, and some of GNU C's. check/ then
 * refuses a kernel that has the effect. */
#ifndef KGEN_LOWER_UNSUPPORTED_TYPES_H
#define KGEN_LOWER_UNSUPPORTED_TYPES_H

#include "clang/lower/context.h"

void note_unsupported_types(Lowering *lowering, const Node *node);

#endif

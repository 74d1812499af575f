/* Finds the integer expressions that C and C++ give different types, and whether that can show.
 *
 * With `enum e k`, the type of `k - 1` is unsigned in C and int in C++. That shows in `k - 1 < 0`
 * and in a conversion to double, but not in `int n = k - 1`. A cast of `k` mends the whole
 * expression. */
#ifndef KGEN_C_INTEGERS_H
#define KGEN_C_INTEGERS_H

#include "clang/c/edits.h"
#include "clang/c/types.h"

/* Records an enum that gets a negative constant, as in `(enum e)-1`. Other enums are assumed to
 * hold small values when deciding on a refusal. */
void note_negative_enum(CTypes *types, const Node *node);
/* Looks at this node only, not at its children. */
void find_integer_conversions(CTypes *types, const Node *node, Conversions *found);

#endif

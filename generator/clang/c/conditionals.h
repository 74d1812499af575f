/* Adds the casts that `c ? z : x` needs if an operand is complex. C converts both operands to the
 * wider type. With the class of clang/complex.h, the expression is ambiguous, or rounds a double to
 * a `float complex`. */
#ifndef KGEN_C_CONDITIONALS_H
#define KGEN_C_CONDITIONALS_H

#include "clang/c/edits.h"

/* Looks at this node only. `is_ambiguous` says whether libclang has rejected any conditional. */
void find_conditional_conversions(const Node *node, bool is_ambiguous, Conversions *found);

#endif

/* `c ? z : x`, where an operand is complex. C converts both to the wider type. The class of
 * clang/complex.h makes that ambiguous, or would round a double to a `float complex`. */
#ifndef KGEN_C_CONDITIONALS_H
#define KGEN_C_CONDITIONALS_H

#include "clang/c/edits.h"

/* Of this node alone. `is_ambiguous` says whether libclang has rejected any conditional. */
void find_conditional_conversions(const Node *node, bool is_ambiguous, Conversions *found);

#endif

/* Lowers lambdas. libclang hides the layout of a closure, so the captures go into a separate
 * object, and the closure holds only a pointer to that. The lambda's body is a function, which
 * reads the captures through the pointer. */
#ifndef KGEN_LOWER_LAMBDAS_H
#define KGEN_LOWER_LAMBDAS_H

#include "clang/lower/context.h"

Lowered lower_lambda(Lowering *lowering, const Node *node);
/* In the body of a lambda: what it captured for a variable, or for `this` if the cursor is null.
 * Its `ir` is NULL if there is nothing. */
Lowered find_capture(Lowering *lowering, CXCursor variable);

#endif

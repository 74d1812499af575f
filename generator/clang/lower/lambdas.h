/* Lambdas. A closure's own layout is hidden, so its captures go into an object of kgen's making,
 * and the closure holds only the way to that. Its body is a function, which finds them through it.
 */
#ifndef KGEN_LOWER_LAMBDAS_H
#define KGEN_LOWER_LAMBDAS_H

#include "clang/lower/context.h"

Lowered lower_lambda(Lowering *lowering, const Node *node);
/* In the body of a lambda: what it captured for a variable, or for `this` if the cursor is null.
 * Its `ir` is NULL if there is nothing. */
Lowered find_capture(Lowering *lowering, CXCursor variable);

#endif

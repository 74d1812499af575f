/* Lowers the built-in operators. An assignment becomes a store, `p + i` and `p[i]` an element's
 * address, and `&&`, `||` and `?:` an IR_IF. The rest become the IR's operators. */
#ifndef KGEN_LOWER_OPERATIONS_H
#define KGEN_LOWER_OPERATIONS_H

#include "clang/lower/context.h"

Lowered lower_unary(Lowering *lowering, const Node *node);
Lowered lower_binary(Lowering *lowering, const Node *node);
Lowered lower_subscript(Lowering *lowering, const Node *node);
Lowered lower_conditional(Lowering *lowering, const Node *node);

#endif

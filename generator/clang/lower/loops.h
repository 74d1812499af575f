/* Lowers `for`, `while`, `do` and a range-based `for` over an array to IR_LOOP, which has a
 * condition, a body and a step. Any other loop becomes an opaque node. */
#ifndef KGEN_LOWER_LOOPS_H
#define KGEN_LOWER_LOOPS_H

#include "clang/lower/context.h"

Ir *lower_loop(Lowering *lowering, const Node *node);

#endif

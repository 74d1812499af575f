/* Lowers calls of functions, methods, operators and constructors to IR_CALL. An object becomes the
 * first argument, and a reference is passed as an address. Each callee is added to the function
 * table, to be lowered in its turn. */
#ifndef KGEN_LOWER_CALLS_H
#define KGEN_LOWER_CALLS_H

#include "clang/lower/context.h"

Lowered lower_call(Lowering *lowering, const Node *node);
/* Initialises the object of the declared type at `address`, which is evaluated once. */
Ir *lower_initialiser(Lowering *lowering, Ir *address, CXType declared, const Node *node);

#endif

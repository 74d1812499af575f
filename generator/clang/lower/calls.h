/* Lowers calls of functions, methods, operators and constructors. */
#ifndef KGEN_LOWER_CALLS_H
#define KGEN_LOWER_CALLS_H

#include "clang/lower/context.h"

Lowered lower_call(Lowering *lowering, const Node *node);
/* Initialises the object of the declared type at `address`, which is evaluated once. */
Ir *lower_initialiser(Lowering *lowering, Ir *address, CXType declared, const Node *node);

#endif

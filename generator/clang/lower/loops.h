/* Lowers loops, all to one form: a condition, a body and a step. */
#ifndef KGEN_LOWER_LOOPS_H
#define KGEN_LOWER_LOOPS_H

#include "clang/lower/context.h"

Ir *lower_loop(Lowering *lowering, const Node *node);

#endif

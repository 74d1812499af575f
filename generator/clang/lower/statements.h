/* Lowers statements. */
#ifndef KGEN_LOWER_STATEMENTS_H
#define KGEN_LOWER_STATEMENTS_H

#include "clang/lower/context.h"

Ir *lower_statement(Lowering *lowering, const Node *node);

#endif

/* Lowers blocks, `if`, `switch` and jumps, and passes loops and assembly on to their files. The
 * untaken branch of a constant `if` is lowered as dead code, which must compile but never runs. */
#ifndef KGEN_LOWER_STATEMENTS_H
#define KGEN_LOWER_STATEMENTS_H

#include "clang/lower/context.h"

Ir *lower_statement(Lowering *lowering, const Node *node);

#endif

/* Lowers any node, by its kind, and the simple expressions: constants, conversions and casts. */
#ifndef KGEN_LOWER_EXPRESSIONS_H
#define KGEN_LOWER_EXPRESSIONS_H

#include "clang/lower/context.h"

Lowered lower(Lowering *lowering, const Node *node);
Ir *lower_value(Lowering *lowering, const Node *node);
/* An opaque node with the children inside it. */
Lowered lower_unknown(Lowering *lowering, const Node *node, Effects effects, const char *reason);
/* Whether the compiler takes the value of the node at once, so that it is no place. */
bool is_read_at_once(const Node *node);
/* For a node that has nothing to run. */
Lowered lower_constant(const Node *node);

#endif

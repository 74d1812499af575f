/* lower() turns any node of libclang's tree into IR. It chooses by the node's kind, and calls the
 * other files of this folder; context.h explains the approach. Constants, conversions and casts are
 * lowered here. */
#ifndef KGEN_LOWER_EXPRESSIONS_H
#define KGEN_LOWER_EXPRESSIONS_H

#include "clang/lower/context.h"

Lowered lower(Lowering *lowering, const Node *node);
Ir *lower_value(Lowering *lowering, const Node *node);
/* An opaque node with the children inside it. */
Lowered lower_unknown(Lowering *lowering, const Node *node, Effects effects, const char *reason);
/* Whether the compiler reads the node's value immediately, so that it is not a place. */
bool is_read_at_once(const Node *node);
/* Lowers a node that has nothing to run, such as a literal or sizeof. */
Lowered lower_constant(const Node *node);

#endif

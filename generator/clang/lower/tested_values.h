/* Records the TestedValues (ir/ir.h) of the user's functions, for clang/narrow_clamps.h. */
#ifndef KGEN_TESTED_VALUES_H
#define KGEN_TESTED_VALUES_H

#include "clang/lower/context.h"

/* Does nothing for any other node. */
void note_tested_value(Lowering *lowering, const Node *node, Lowered lowered);
/* The variable of a statement such as `switch (int k = value)`, or NULL. */
const Node *declared_by(const Node *statement);

#endif

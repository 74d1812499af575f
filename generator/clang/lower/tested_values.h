/* Records the integers that the user's functions test with `switch`, with == or !=, or in the
 * condition of a loop that uses bytes. These are the TestedValues of ir/ir.h, which
 * clang/narrow_clamps.h protects from a fault of ptxas. */
#ifndef KGEN_TESTED_VALUES_H
#define KGEN_TESTED_VALUES_H

#include "clang/lower/context.h"

/* Does nothing for any other node. */
void note_tested_value(Lowering *lowering, const Node *node, Lowered lowered);
/* The variable of a statement such as `switch (int k = value)`, or NULL. */
const Node *declared_by(const Node *statement);

#endif

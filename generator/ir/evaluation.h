/* The order in which a node's operands run, and how often. */
#ifndef KGEN_IR_EVALUATION_H
#define KGEN_IR_EVALUATION_H

#include "ir/ir.h"

/* The operand that is evaluated nth. An assignment's value comes before its target. */
const Ir *evaluated_operand(const Ir *node, size_t n);
/* Whether an IR_LOOP may run more than once. False for `do { ... } while (0)`. */
bool may_repeat(const Ir *loop);

#endif

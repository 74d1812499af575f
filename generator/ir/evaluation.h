/* The order in which a node's operands run, and how often. */
#ifndef KGEN_IR_EVALUATION_H
#define KGEN_IR_EVALUATION_H

#include "ir/ir.h"

/* The nth to be evaluated. An assignment's value comes before its target. */
const Ir *evaluated_operand(const Ir *node, size_t n);
/* Of an IR_LOOP. False for `do { ... } while (0)`. */
bool may_repeat(const Ir *loop);

#endif

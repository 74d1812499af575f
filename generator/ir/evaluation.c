/* The order of evaluation, for the passes that must follow it: the emulator's steps and their
 * analysis. */
#include "ir/evaluation.h"

const Ir *evaluated_operand(const Ir *node, size_t n)
{
    /* A class's operator= is a call, and an `=` that libclang does not name is opaque. */
    const StepPlace *target = without_conversions(node->operands.items[0])->step_place;
    const bool assigns =
        node->kind == IR_STORE || ((node->kind == IR_CALL || node->kind == IR_OPAQUE) && target &&
                                   target->stores && node->operands.count == 2);
    return node->operands.items[assigns ? 1 - n : n];
}

bool may_repeat(const Ir *loop)
{
    const Ir *step = loop->operands.items[2];
    int64_t holds = 0;
    return step->kind != IR_IF ||
           !has_constant_value(without_conversions(step->operands.items[0]), &holds) || holds;
}

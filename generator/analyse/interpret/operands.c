/* Compares the local variables that each operand loads and stores with those of the operands before
 * it. */
#include "analyse/interpret/operands.h"

#include "analyse/interpret/evaluate.h"

/* `own` is the first use of the latest operand, and `first` that of the node. */
static bool meets_earlier_operand(Machine *machine, size_t first, size_t own, size_t region_mark)
{
    const LocalUse *uses = machine->local_uses.items;
    for (size_t later = own; later < machine->local_uses.count; later++) {
        if (uses[later].region->number > region_mark)
            continue;
        machine->steps += LINK_STEPS * (double)(own - first);
        for (size_t earlier = first; earlier < own && machine->steps <= MOST_STEPS; earlier++)
            if (uses[earlier].region == uses[later].region &&
                uses[earlier].offset == uses[later].offset &&
                (uses[earlier].is_store || uses[later].is_store))
                return true;
    }
    return false;
}

const Value **evaluate_operands(Machine *machine, const Ir *node)
{
    const Value **values = arena_alloc((node->operands.count + 1) * sizeof(Value *));
    const size_t region_mark = machine->region_count;
    const size_t first = machine->local_uses.count;
    const Write *writes = machine->state.writes;
    for (size_t n = 0; n < node->operands.count; n++) {
        const size_t own = machine->local_uses.count;
        values[n] = evaluate(machine, node->operands.items[n]);
        if (machine->state.writes != writes &&
            meets_earlier_operand(machine, first, own, region_mark))
            give_up(machine, "operands whose order of evaluation matters");
    }
    return values;
}

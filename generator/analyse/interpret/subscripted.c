/* Shifts the accumulator's address by the subscript, and recognises accesses that miss the
 * accumulator. */
#include "analyse/interpret/subscripted.h"

#include "analyse/interpret/values.h"

#include <stdlib.h>

bool is_subscripted(const Region *region)
{
    return region->reduction && region->reduction->subscript;
}

const Value *array_around(Machine *machine, const Value *accumulator)
{
    Region *region = accumulator->targets.items[0].region;
    if (!is_subscripted(region))
        return accumulator;
    const Parameter *reduction = region->reduction;
    const Polynomial offset = offset_of_result(reduction->subscript->elements,
                                               reduction->element_size, &machine->symbols);
    return pointer_value(region, offset.is_lost ? ZERO : scaled(offset, -1));
}

static bool steps_over_elements(Polynomial offset, int64_t size)
{
    EACH(term, offset) {
        if (llabs(term->coefficient) >= size)
            return true;
        /* A choice between two addresses is a number of bytes. */
        const Symbol *choice = term->degree == 1 ? term->factors[0] : NULL;
        if (choice && choice->kind == SYMBOL_EITHER && llabs(term->coefficient) == 1 &&
            (steps_over_elements(choice->operands[0], size) ||
             steps_over_elements(choice->operands[1], size)))
            return true;
    }
    return false;
}

bool may_be_other_element(const Target *target)
{
    return is_subscripted(target->region) &&
           steps_over_elements(target->offset, (int64_t)target->region->reduction->element_size);
}

void note_unfollowed(const Machine *machine)
{
    EACH(parameter, machine->kernel->parameters)
        if (parameter->subscript && machine->has_lost_sites && machine->found.unknown.text &&
            !machine->is_interior)
            parameter->subscript->is_unproven = true;
}

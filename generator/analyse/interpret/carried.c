/* Compares local memory at the head and at the end of an iteration, to find the carried values and
 * their steps. */
#include "analyse/interpret/carried.h"

#include "analyse/interpret/leaks.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/values.h"

static const Value *read_carried(Machine *machine, const Write *writes, const Carried *carried)
{
    return read_local(machine, writes, carried->region, carried->offset, carried->type);
}

static bool share_region(const Value *a, const Value *b)
{
    return a->targets.count == 1 && b->targets.count == 1 &&
           a->targets.items[0].region == b->targets.items[0].region;
}

static void set_general(LoopState *loop, Carried *carried, const Value *general)
{
    carried->general = general;
    loop->head = with_write(loop->head, carried->region, carried->offset, carried->type, general);
}

static bool is_carried(const LoopState *loop, const Write *write)
{
    EACH(carried, loop->values)
        if (carried->region == write->region && carried->offset == write->offset &&
            is_same_type(carried->type, write->type))
            return true;
    return false;
}

static Polynomial number_of(const Value *value)
{
    return value->kind == VALUE_INTEGER ? value->number
           : value->targets.count == 1  ? value->targets.items[0].offset
                                        : LOST;
}

static void find_step(Machine *machine, const LoopState *loop, Carried *carried, const Write *end)
{
    const Value *next = read_carried(machine, end, carried);
    const Polynomial step = minus(number_of(next), number_of(carried->general));
    const bool is_counter = next->kind == carried->start->kind && carried->type.kind != TYPE_BOOL &&
                            newest_in(step) <= loop->symbol_mark &&
                            read_carried(machine, loop->head, carried) == carried->general;
    carried->step = is_counter ? step : LOST;
    carried->is_exact = next->is_exact && carried->start->is_exact;
}

bool widen(Machine *machine, LoopState *loop, const Write *end)
{
    const Write *head = loop->head;
    EACH(carried, loop->values) {
        const Value *general = carried->general;
        const Value *next = read_carried(machine, end, carried);
        if (general->kind == VALUE_POINTER && !share_region(general, next))
            general = &unknown_value;
        general = tagged(general, NULL, running_of_join(machine, general, carried->general, next));
        if (general != carried->general)
            set_general(loop, carried, general);
    }
    for (const Write *write = end; write && write != head; write = write->older) {
        machine->steps += LINK_STEPS * (double)loop->values.count;
        if (write->region->number > loop->region_mark || machine->steps > MOST_STEPS ||
            is_carried(loop, write))
            continue;
        Carried carried = {write->region, write->offset, write->type, .step = LOST};
        carried.start = read_carried(machine, head, &carried);
        const Value *next = read_carried(machine, end, &carried);
        if (next->kind != VALUE_UNKNOWN && is_same_value(carried.start, next))
            continue;
        const Value *general = share_region(carried.start, next)
                                   ? pointer_value(next->targets.items[0].region,
                                                   make_unknown(&machine->symbols, OFFSET_TYPE))
                                   : any_value(machine, carried.type);
        set_general(loop, &carried,
                    tagged(general, NULL, running_of_join(machine, general, carried.start, next)));
        PUSH(loop->values, carried);
    }
    if (loop->head != head)
        return true;
    EACH(carried, loop->values)
        find_step(machine, loop, carried, end);
    return false;
}

const Write *head_of_iteration(Machine *machine, const LoopState *loop, Polynomial iteration)
{
    const Write *writes = loop->head;
    EACH(carried, loop->values) {
        const Polynomial number = plus(number_of(carried->start), times(carried->step, iteration));
        if (number.is_lost)
            continue;
        const Value *value = carried->start->kind == VALUE_POINTER
                                 ? pointer_value(carried->start->targets.items[0].region, number)
                                 : integer_value(machine, carried->type, number, carried->is_exact);
        writes = with_write(writes, carried->region, carried->offset, carried->type,
                            tagged(value, NULL, carried->general->running));
    }
    return writes;
}

const Write *with_origins(Machine *machine, const LoopState *loop, const Symbol *iteration,
                          const Write *end, const Write *after)
{
    EACH(carried, loop->values) {
        const Value *value = read_carried(machine, after, carried);
        const Origin *origin = read_carried(machine, end, carried)->origin;
        if (carried->step.is_lost && origin && origin->count)
            after = with_write(after, carried->region, carried->offset, carried->type,
                               tagged(value,
                                      first_iteration_origin(&machine->symbols, origin, iteration),
                                      value->running));
    }
    return after;
}

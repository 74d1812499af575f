/* The interpreter calls these hooks at each store, access and loop. They record it in the part that
 * is being evaluated, `open_part`. */
#include "analyse/interpret/lane_parts.h"

#include "analyse/interpret/locals.h"

static void note_obstacle(Machine *machine, const char *text)
{
    if (!machine->lane_code->obstacle.text)
        machine->lane_code->obstacle = (Reason){text, machine->where};
}

static bool is_accumulator(const LaneLoop *loop, const Variable *variable)
{
    EACH(accumulator, loop->accumulators)
        if (*accumulator == variable)
            return true;
    return false;
}

static bool leads_to_own(const LaneLoop *loop, const Value *value)
{
    EACH(target, value->targets)
        if (target->region->kind == REGION_LOCAL &&
            (target->region->variable == loop->counter ||
             is_accumulator(loop, target->region->variable)))
            return true;
    return false;
}

/* Each lane gets its own counter and accumulators. A pointer or a lambda from before the loop would
 * still lead to the old ones. */
static void check_other_names(Machine *machine, const LaneLoop *loop)
{
    for (const Write *write = machine->state.writes; write; write = write->older) {
        const Parts parts = parts_of(machine, write->value, write->type);
        machine->steps += LINK_STEPS;
        EACH(part, parts)
            if (!write->region->has_ended && leads_to_own(loop, part->value))
                note_obstacle(machine, "a pointer or a lambda from outside a lane loop leads to "
                                       "its counter or to what it reduces");
    }
}

OpenPart enter_lane_part(Machine *machine, const Ir *node)
{
    const OpenPart outer = machine->open_part;
    if (!machine->lane_code || machine->frame->caller)
        return outer;
    LanePart *part = &machine->lane_code->parts.items[node->lane_part - 1];
    machine->open_part = (OpenPart){part, machine->region_count};
    part->is_conditional |= machine->state.path || machine->is_dry_run;
    if (part->kind == PART_LOOP)
        check_other_names(machine, part->loop);
    return outer;
}

/* Whether one lane can hand the value to the others. A local's address differs in each lane. */
static bool can_be_shared(const Value *value, Type type)
{
    EACH(target, value->targets)
        if (target->region->kind == REGION_LOCAL)
            return false;
    return type.kind <= TYPE_POINTER;
}

void leave_lane_part(Machine *machine, OpenPart outer, const Value *value)
{
    LanePart *part = machine->open_part.part;
    if (part != outer.part && part->kind == PART_VALUE && value->kind == VALUE_POINTER &&
        part->node->kind != IR_STORE)
        part->has_private_change |= !can_be_shared(value, POINTER_TYPE);
    machine->open_part = outer;
}

static void note_stray_store(Machine *machine, const Region *local)
{
    LaneCode *code = machine->lane_code;
    if (code->stray_store.part)
        return;
    code->stray_store.part = machine->open_part.part;
    code->stray_store.where = machine->where;
    code->stray_store.variable = local && !local->reduction ? local->variable : NULL;
    code->stray_store.result = local && local->reduction ? local->reduction->name : NULL;
}

void note_lane_effect(Machine *machine)
{
    LanePart *part = machine->open_part.part;
    if (!machine->lane_code)
        return;
    if (!part)
        note_obstacle(machine, "it has a side effect that kgen cannot limit to one lane");
    else if (part->kind == PART_HEADER)
        note_stray_store(machine, NULL);
    else
        part->has_effect = true;
}

static void add_changed(LanePart *part, const Region *local, const Value *stored)
{
    const Variable *variable = local->variable;
    part->has_private_change |= local->reduction || !can_be_shared(stored, variable->type);
    for (int n = 0; n < part->changed_count; n++)
        if (part->changed[n] == variable)
            return;
    if (part->changed_count == MOST_CHANGED_VARIABLES || !uses_variable(part->node, variable))
        part->has_private_change = true;
    else
        part->changed[part->changed_count++] = variable;
}

void note_lane_change(Machine *machine, const Region *local, const Value *stored)
{
    LanePart *part = machine->open_part.part;
    if (!part || local->number > machine->open_part.region_mark)
        return;
    if (!part->loop)
        add_changed(part, local, stored);
    else if (part->kind == PART_HEADER ? local->variable != part->loop->counter
                                       : !is_accumulator(part->loop, local->variable))
        note_stray_store(machine, local);
}

void note_lane_access(Machine *machine, Region *region, bool is_store)
{
    LanePart *part = machine->open_part.part;
    if (!machine->lane_code)
        return;
    if (!is_store && !machine->is_dry_run && (!part || part->kind != PART_LOOP))
        PUSH(region->loaded_in, part);
    if (!part || !part->loop)
        return;
    if (part->kind == PART_HEADER)
        region->limits = part->loop;
    else if (is_store)
        region->stored_in = part->loop;
    if (region->limits == part->loop && region->stored_in == part->loop)
        note_obstacle(machine, "a lane loop stores to the array that holds its limit or its step");
}

/* Lanes load at different times, so they could disagree about what other calls change. */
void finish_lane_parts(Machine *machine)
{
    EACH(raw, machine->raw_accesses) {
        if (!raw->is_store || (!raw->is_atomic && varies(raw->offset)))
            continue;
        machine->where = raw->where;
        EACH(part, raw->region->loaded_in) {
            if (*part && !(*part)->loop)
                (*part)->has_effect = true;
            else
                note_obstacle(
                    machine,
                    "a loop's header or a constructor loads memory that other calls change");
        }
    }
}

void note_lane_subscript(Machine *machine, const Region *local)
{
    LanePart *part = machine->open_part.part;
    if (part && local->number <= machine->open_part.region_mark)
        part->indexes_local = true;
}

static Polynomial as_one_lane(const Symbol *symbol, void *context)
{
    const Machine *machine = context;
    return symbol == only_symbol(machine->lanes->number)  ? from_number(1)
           : symbol == only_symbol(machine->lane->number) ? ZERO
                                                          : LOST;
}

void note_lane_loop_length(Machine *machine, const Ir *loop, TripCount count)
{
    Symbols *symbols = &machine->symbols;
    const LanePart *part = machine->open_part.part;
    if (machine->lane && mentions(count.step, only_symbol(machine->lanes->number))) {
        count.reach = replace_symbols(symbols, count.reach, as_one_lane, machine);
        count.step = replace_symbols(symbols, count.step, as_one_lane, machine);
    } else if (!part || part->node != loop || part->kind != PART_LOOP) {
        return;
    }
    const Symbol iteration = {SYMBOL_ITERATION, OFFSET_TYPE, .operands = {count.reach, count.step}};
    const Polynomial iterations = make_symbol(symbols, iteration);
    if (!iterations.is_lost && !has_unknown(iterations))
        PUSH(machine->found.lane_iterations, iterations);
}

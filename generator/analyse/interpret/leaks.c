/* Follows pointers through local memory, a few links deep, to see whether a value leads to a
 * running value. */
#include "analyse/interpret/leaks.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/locals.h"

enum { LONGEST_CHAIN = 4 };

static Running address_of_accumulator(Parameter *reduction)
{
    return (Running){RUNNING_COMBINED, reduction, &reduction->where, .is_address = true};
}

static Running find_behind(Machine *machine, const Value *value, Type type, int links)
{
    const Parts parts = parts_of(machine, value, type);
    EACH(part, parts) {
        if (part->value->running.kind)
            return part->value->running;
        EACH(target, part->value->targets) {
            const Region *region = target->region;
            if (region->reduction)
                return address_of_accumulator(region->reduction);
            if (region->kind != REGION_LOCAL || !links || machine->steps > MOST_STEPS)
                continue;
            const Type whole = {TYPE_OBJECT, region->variable->type.size};
            Running running =
                find_behind(machine, read_local(machine, machine->state.writes, region, 0, whole),
                            whole, links - 1);
            running.is_address = true;
            if (running.kind)
                return running;
        }
    }
    return (Running){0};
}

Running running_behind(Machine *machine, const Value *value, Type type)
{
    return count_role(machine->kernel, ROLE_REDUCE)
               ? find_behind(machine, value, type, LONGEST_CHAIN)
               : (Running){0};
}

Running running_of_join(Machine *machine, const Value *joined, const Value *a, const Value *b)
{
    const Running own = merge_running(machine, a->running, b->running);
    if (own.kind || joined->kind != VALUE_UNKNOWN)
        return own;
    const Running first = running_behind(machine, a, a->type);
    return first.kind ? first : running_behind(machine, b, b->type);
}

Running running_through(Running pointer, Type type)
{
    pointer.is_address &= type.kind >= TYPE_POINTER;
    return pointer;
}

/* An opaque node without operands is a name, which an earlier opaque node may have declared. */
Running running_of_unfollowed(Machine *machine, const Ir *node, Running operands)
{
    const Path *path = machine->state.path;
    if (node->effects & EFFECT(LOOP) && path)
        note_lost(machine, path->running);
    if (node->type.kind == TYPE_VOID)
        return (Running){0};
    if (operands.kind && node->type.kind >= TYPE_POINTER)
        machine->leaks.unfollowed = operands;
    return running_through(node->operands.count ? operands : machine->leaks.unfollowed, node->type);
}

void note_member_store(Machine *machine, const Region *region, const Value *value)
{
    if (region->variable->type.kind != TYPE_OBJECT || region->reduction)
        return;
    if (value->running.kind)
        machine->leaks.held_value = value->running.reduction;
    EACH(target, value->targets)
        if (target->region->reduction)
            machine->leaks.held_address = target->region->reduction;
}

/* The load in `*p += x` does not count, since it does not use the old value otherwise. */
void note_untraced_access(Machine *machine, bool is_store)
{
    if (!is_store && machine->update == OPERATOR_ADD)
        return;
    for (const Frame *frame = machine->frame; frame; frame = frame->caller)
        if (frame->function->kind == FUNCTION_IMPLICIT)
            *(is_store ? &machine->leaks.untraced_store : &machine->leaks.untraced_load) =
                machine->where;
}

void check_destructors(Machine *machine)
{
    const Leaks *leaks = &machine->leaks;
    if (leaks->held_address && leaks->untraced_load.line)
        note_misuse(machine, leaks->held_address, MISUSE_LOST, leaks->untraced_load);
    if (leaks->held_value && leaks->untraced_store.line)
        note_misuse(machine, leaks->held_value, MISUSE_LOST, leaks->untraced_store);
}

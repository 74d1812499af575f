#include "analyse/interpret/accumulators.h"

#include "analyse/interpret/paths.h"

#include <string.h>

static void note_misuse(const Machine *machine, Parameter *reduction, MisuseKind kind,
                        Location where)
{
    if (!reduction->misuse.kind && !machine->is_rehearsing)
        reduction->misuse = (Misuse){kind, where};
}

static Running retagged(const Machine *machine, Running running, RunningKind kind)
{
    if (!running.kind || running.kind == kind || running.kind == RUNNING_MIXED)
        return running;
    Location *where = NEW(Location);
    *where = machine->where;
    return (Running){kind, running.reduction, where};
}

Running mixed_running(const Machine *machine, Running running)
{
    return retagged(machine, running, RUNNING_MIXED);
}

Running merge_running(Machine *machine, Running a, Running b)
{
    if (!a.kind || !b.kind)
        return a.kind ? a : b;
    if (a.reduction != b.reduction)
        note_escape(machine, b);
    return a.kind >= b.kind ? a : b;
}

static bool reduces_by(Running running, const char *operations)
{
    return running.reduction->operation && is_one_of(running.reduction->operation, operations);
}

/* Of truth values, | and + are the maximum, and & and * the minimum. */
static bool keeps_greater(Running running)
{
    return reduces_by(running, "maximum bit_or") ||
           (equal(running.reduction->element, "bool") && reduces_by(running, "add"));
}

static bool keeps_lesser(Running running)
{
    return reduces_by(running, "minimum bit_and") ||
           (equal(running.reduction->element, "bool") && reduces_by(running, "multiply"));
}

static Running kept_if(const Machine *machine, Running running, bool is_kept)
{
    return is_kept ? running : mixed_running(machine, running);
}

Running running_of_operator(Machine *machine, Operator operation, const Value *left,
                            const Value *right)
{
    const Running none = {0};
    const Running running = merge_running(machine, left->running, right ? right->running : none);
    if (!running.kind || operation == OPERATOR_UNKNOWN)
        return running;
    const bool chooses = keeps_greater(running) || keeps_lesser(running);
    if (operation == OPERATOR_NOT && running.kind > RUNNING_COMBINED)
        return retagged(machine, running,
                        running.kind == RUNNING_ABOVE ? RUNNING_BELOW : RUNNING_ABOVE);
    /* As in tests for a NaN, or for a result that is settled. */
    if (operation == OPERATOR_NOT || operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL)
        return kept_if(machine, running, chooses);
    const bool is_left = left->running.kind;
    if (running.kind != RUNNING_COMBINED || (is_left && right && right->running.kind))
        return mixed_running(machine, running);
    switch (operation) {
    case OPERATOR_LESS:
    case OPERATOR_LESS_EQUAL:
        return retagged(machine, running, is_left ? RUNNING_BELOW : RUNNING_ABOVE);
    case OPERATOR_GREATER:
    case OPERATOR_GREATER_EQUAL:
        return retagged(machine, running, is_left ? RUNNING_ABOVE : RUNNING_BELOW);
    case OPERATOR_ADD:
        return kept_if(machine, running, reduces_by(running, "add"));
    case OPERATOR_SUBTRACT:
        return kept_if(machine, running, is_left && reduces_by(running, "add"));
    case OPERATOR_MULTIPLY:
        return kept_if(machine, running, reduces_by(running, "multiply"));
    case OPERATOR_DIVIDE:
        return kept_if(machine, running,
                       is_left && left->kind != VALUE_INTEGER && reduces_by(running, "multiply"));
    case OPERATOR_SHIFT_LEFT:
        return kept_if(machine, running, is_left && reduces_by(running, "multiply"));
    case OPERATOR_AND:
        return kept_if(machine, running, keeps_lesser(running));
    case OPERATOR_OR:
        return kept_if(machine, running, keeps_greater(running));
    case OPERATOR_XOR:
        return kept_if(machine, running, reduces_by(running, "bit_xor"));
    default:
        return mixed_running(machine, running);
    }
}

/* `*count += -0.5` takes 1 from a running count of 5, but nothing from 0. */
Running running_of_conversion(const Machine *machine, const Value *value, Type type)
{
    const bool truncates =
        value->kind == VALUE_UNKNOWN && is_integer_type(type) && type.kind != TYPE_BOOL;
    return kept_if(machine, value->running,
                   !value->running.kind || !truncates ||
                       !reduces_by(value->running, "add multiply"));
}

/* A name that is not known here may be a conversion, or an intrinsic that adds. */
static bool is_kept_by(const Function *primitive, Running running, size_t argument)
{
    const char *name = primitive->name;
    if (strstr(name, "max"))
        return keeps_greater(running);
    if (strstr(name, "min"))
        return keeps_lesser(running);
    if (strstr(name, "fma"))
        return argument == 2 && reduces_by(running, "add");
    return primitive->arithmetic <= 1 && !strstr(name, "abs");
}

Running running_of_primitive(Machine *machine, const Function *primitive,
                             const Value *const *arguments, size_t count, Running modelled)
{
    for (size_t n = 0; n < count; n++) {
        const Running running = arguments[n]->running;
        if (primitive->effects & EFFECT(ORDERED)) {
            note_escape(machine, running);
            EACH(target, arguments[n]->targets)
                if (target->region->reduction && strstr(primitive->name, "tomic"))
                    note_misuse(machine, target->region->reduction, MISUSE_ATOMIC, machine->where);
        }
        if (running.kind && !is_kept_by(primitive, running, n))
            return mixed_running(machine, running);
    }
    return modelled;
}

/* std::max chooses between references. */
static bool is_running_value(const Value *value)
{
    return value->running.kind ||
           (value->targets.count == 1 && value->targets.items[0].region->reduction);
}

/* Only the extremes and the logical operators choose by the running value. Which of two values
 * such a choice takes is checked where one comparison decides it. */
Running running_of_choice(Machine *machine, const Value *const values[2],
                          const Path *const paths[2])
{
    const Running own = merge_running(machine, values[0]->running, values[1]->running);
    const Path *path = paths[0] && paths[0]->running.kind ? paths[0] : paths[1];
    if (!path || !path->running.kind)
        return own;
    const Running test = path->running;
    const Running chosen =
        merge_running(machine, own, (Running){RUNNING_COMBINED, test.reduction, test.where});
    const bool is_logical = values[0]->type.kind == TYPE_BOOL;
    if (test.kind == RUNNING_MIXED || (!keeps_greater(test) && !keeps_lesser(test) &&
                                       !(is_logical && reduces_by(test, "multiply"))))
        return mixed_running(machine, chosen);
    const RunningKind kind = path->condition ? path->condition->running.kind : RUNNING_NONE;
    const Value *here = values[path != paths[0]];
    const Value *there = values[path == paths[0]];
    if ((kind != RUNNING_ABOVE && kind != RUNNING_BELOW) || !are_opposite(paths[0], paths[1]) ||
        is_running_value(here) == is_running_value(there) || is_logical)
        return chosen;
    const bool takes_greater = ((kind == RUNNING_ABOVE) == path->truth) == is_running_value(here);
    return kept_if(machine, chosen, takes_greater ? keeps_greater(test) : keeps_lesser(test));
}

void note_escape(const Machine *machine, Running running)
{
    if (running.kind)
        note_misuse(machine, running.reduction, MISUSE_ESCAPE, machine->where);
}

/* A struct may hold an array, and any object may be used byte by byte. */
void note_stray_access(const Machine *machine, const Target *target, Type type)
{
    Parameter *reduction = target->region->reduction;
    int64_t offset = 0;
    if (reduction && (is_number(target->offset, &offset) ||
                      (type.size >= (int64_t)reduction->element_size && type.kind != TYPE_OBJECT)))
        note_misuse(machine, reduction, MISUSE_OVERRUN, machine->where);
}

/* A combiner may do anything to its own accumulator. */
void check_result(Machine *machine, const Region *accumulator)
{
    Parameter *reduction = accumulator->reduction;
    for (const Write *write = machine->state.writes; write; write = write->older) {
        if (write->region != accumulator)
            continue;
        const Running running = write->value->running;
        if (running.kind && running.reduction != reduction)
            note_misuse(machine, running.reduction, MISUSE_ESCAPE, *running.where);
        else if (reduction->operation && running.kind > RUNNING_COMBINED)
            note_misuse(machine, reduction, MISUSE_OPERATOR, *running.where);
        if (write->type.size == accumulator->variable->type.size)
            return;
    }
}

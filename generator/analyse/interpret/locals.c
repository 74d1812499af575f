/* A read searches the list for the newest write that overlaps it. A struct's value is not copied:
 * it refers to the list as it was at the read. */
#include "analyse/interpret/locals.h"

#include "analyse/interpret/arithmetic.h"
#include "analyse/interpret/constraints.h"
#include "analyse/interpret/leaks.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

Region *new_local(Machine *machine, const Variable *variable)
{
    Region *region = NEW(Region);
    *region =
        (Region){.kind = REGION_LOCAL, .number = ++machine->region_count, .variable = variable};
    if (variable->storage != STORAGE_CAPTURES)
        PUSH(machine->locals, region);
    return region;
}

void end_locals(Machine *machine, size_t kept, const Write *start)
{
    while (machine->locals.count > kept)
        machine->locals.items[--machine->locals.count]->has_ended = true;
    const Write **writes = &machine->state.writes;
    while (*writes && *writes != start && (*writes)->region->has_ended)
        *writes = (*writes)->older;
}

static size_t count_writes(const Write *writes)
{
    return writes ? writes->count : 0;
}

const Write *with_write(const Write *writes, const Region *region, int64_t offset, Type type,
                        const Value *value)
{
    Write *write = NEW(Write);
    *write = (Write){region, offset, type, value, writes, count_writes(writes) + 1};
    return write;
}

static bool is_whole_object(Type type)
{
    return type.kind == TYPE_OBJECT || type.kind == TYPE_ARRAY;
}

/* `write` is the newest that overlaps what is read. */
static const Value *read_from(Machine *machine, const Write *write, int64_t offset, Type type)
{
    const Value *value = write->value;
    const int64_t inside = offset - write->offset;
    const bool is_within = inside >= 0 && inside + type.size <= write->type.size;
    const bool is_all = is_within && type.size == write->type.size;
    if (is_within && value->kind == VALUE_UNKNOWN)
        return is_all ? value
                      : tagged(value, partial_origin(value->origin, inside), value->running);
    if (is_within && value->kind == VALUE_OBJECT)
        return read_local(machine, value->writes, value->region, value->offset + inside, type);
    if (is_within && value->kind == VALUE_ARGUMENT)
        return is_all && is_same_type(type, value->type)
                   ? value
                   : argument_value(machine, value->parameter, value->offset + inside, type);
    if (is_whole_object(type)) {
        Value *object = NEW(Value);
        *object = (Value){.kind = VALUE_OBJECT,
                          .type = type,
                          .region = write->region,
                          .writes = write,
                          .offset = offset,
                          .running = value->running};
        return object;
    }
    if (is_all && type.kind == write->type.kind)
        return value;
    if (is_all && value->kind == VALUE_INTEGER && is_integer_type(type) && type.kind != TYPE_BOOL)
        return convert(machine, value, type);
    use_region_as_value(machine, write, write->region);
    const Running behind = running_behind(machine, value, write->type);
    return tagged(&unknown_value, NULL, behind);
}

const Value *read_local(Machine *machine, const Write *writes, const Region *region, int64_t offset,
                        Type type)
{
    for (; writes; writes = writes->older) {
        machine->steps += LINK_STEPS;
        if (writes->region == region && offset < writes->offset + writes->type.size &&
            writes->offset < offset + type.size)
            return read_from(machine, writes, offset, type);
    }
    return &unknown_value;
}

/* The newest write to the byte at `offset`. Lowers `end` to where another takes over. */
static const Write *write_at(Machine *machine, const Value *object, int64_t offset, int64_t *end)
{
    for (const Write *write = object->writes; write; write = write->older) {
        machine->steps += LINK_STEPS;
        if (write->region != object->region || write->offset + write->type.size <= offset)
            continue;
        const bool covers = write->offset <= offset;
        const int64_t edge = write->offset + (covers ? write->type.size : 0);
        *end = edge < *end ? edge : *end;
        if (covers)
            return write;
    }
    return NULL;
}

static void add_parts(Machine *machine, Part whole, Parts *parts)
{
    const Value *object = whole.value;
    if (object->kind != VALUE_OBJECT) {
        PUSH(*parts, whole);
        return;
    }
    const int64_t last = object->offset + whole.type.size;
    for (int64_t at = object->offset; at < last && machine->steps <= MOST_STEPS;) {
        int64_t end = last;
        const Write *write = write_at(machine, object, at, &end);
        if (write) {
            const Type type =
                end - at == write->type.size ? write->type : (Type){TYPE_OBJECT, end - at};
            const Part part = {whole.offset + at - object->offset, type,
                               read_from(machine, write, at, type)};
            if (write->value->kind == VALUE_OBJECT)
                add_parts(machine, part, parts);
            else
                PUSH(*parts, part);
        }
        at = end;
    }
}

Parts parts_of(Machine *machine, const Value *value, Type type)
{
    Parts parts = {0};
    add_parts(machine, (Part){0, type, value}, &parts);
    return parts;
}

static bool has_write_like(Machine *machine, const Write *writes, const Write *end,
                           const Write *like)
{
    for (; writes != end; writes = writes->older) {
        machine->steps += LINK_STEPS;
        if (writes->region == like->region && writes->offset == like->offset &&
            is_same_type(writes->type, like->type))
            return true;
    }
    return false;
}

/* Joins what either path has written since they parted. Whole objects go first, so that the writes
 * to their members hide them. */
static const Write *join_writes(Machine *machine, const State *a, const State *b)
{
    const Write *shared = a->writes;
    for (const Write *other = b->writes; shared != other;) {
        if (count_writes(shared) >= count_writes(other))
            shared = shared->older;
        else
            other = other->older;
    }
    const Write *joined = shared;
    for (int pass = 0; pass < 4; pass++) {
        for (const Write *at = pass % 2 ? b->writes : a->writes; at != shared; at = at->older) {
            if (at->region->has_ended || is_whole_object(at->type) != (pass < 2) ||
                machine->steps > MOST_STEPS || has_write_like(machine, joined, shared, at))
                continue;
            const Value *first = read_local(machine, a->writes, at->region, at->offset, at->type);
            const Value *second = read_local(machine, b->writes, at->region, at->offset, at->type);
            joined = with_write(joined, at->region, at->offset, at->type,
                                join_on_paths(machine, first, a, second, b));
        }
    }
    return joined;
}

static uint64_t null_bit(const Machine *machine, const Region *array)
{
    for (size_t n = 0; array && n < machine->outer.count && n < 64; n++)
        if (machine->outer.items[n] == array)
            return UINT64_C(1) << n;
    return 0;
}

/* On a path where an array's pointer is null, its accesses count as made, for
 * `certain_unless_null`. */
static void excuse_null_arrays(const Machine *machine, State *state)
{
    for (size_t n = 0; state->null_arrays && n < machine->raw_accesses.count; n++)
        if (state->null_arrays & null_bit(machine, machine->raw_accesses.items[n].region))
            set_add(&state->certain_unless_null, n);
}

State join_states(Machine *machine, State a, State b)
{
    if (!a.is_reachable || !b.is_reachable)
        return a.is_reachable ? a : b;
    /* A guard around all that a call does gives no load a second source. */
    machine->found.has_choice |= a.has_touched && b.has_touched && !machine->is_dry_run;
    a.has_merged |= b.has_merged || a.has_touched != b.has_touched;
    a.has_touched |= b.has_touched;
    a.writes = join_writes(machine, &a, &b);
    a.constraints = common_constraints(a.constraints, b.constraints);
    a.path = join_paths(machine, a.path, b.path);
    set_intersect(&a.certain, &b.certain);
    excuse_null_arrays(machine, &a);
    excuse_null_arrays(machine, &b);
    set_intersect(&a.certain_unless_null, &b.certain_unless_null);
    a.null_arrays &= b.null_arrays;
    set_unite(&a.stored, &b.stored);
    return a;
}

Outcome join_outcomes(Machine *machine, Outcome a, Outcome b)
{
    if (!a.state.is_reachable || !b.state.is_reachable)
        return a.state.is_reachable ? a : b;
    return (Outcome){join_states(machine, a.state, b.state),
                     join_on_paths(machine, a.value, &a.state, b.value, &b.state)};
}

State assume(Machine *machine, State state, const Value *condition, bool truth)
{
    int64_t constant = 0;
    if (!is_constant_value(condition, &constant))
        state.path = extend_path(machine, state.path, condition, truth);
    else if ((constant != 0) != truth)
        return (State){0};
    state.constraints =
        with_constraints(state.constraints, truth ? condition->if_true : condition->if_false);
    state.null_arrays |= null_bit(machine, condition->null_if[truth]);
    return state;
}

/* Each load or store goes to every target of its pointer, and is certain only if there is just one.
 * A store through an unknown pointer makes the machine give up. */
#include "analyse/interpret/memory.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/constraints.h"
#include "analyse/interpret/elements.h"
#include "analyse/interpret/lane_parts.h"
#include "analyse/interpret/leaks.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/scan_runs.h"
#include "analyse/interpret/sites.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

/* An address wraps as a 64-bit integer does, so such wrapping makes no difference to it. */
static Polynomial without_wide_wrapping(const Symbol *symbol, void *symbols)
{
    return symbol->kind == SYMBOL_WRAPPED && symbol->type.size == OFFSET_TYPE.size
               ? replace_symbols(symbols, symbol->operands[0], without_wide_wrapping, symbols)
               : from_symbol(symbol);
}

Polynomial as_offset(Symbols *symbols, Polynomial offset)
{
    const Polynomial plain = replace_symbols(symbols, offset, without_wide_wrapping, symbols);
    return plain.is_lost ? offset : plain;
}

static RawAccess *find_raw_access(Machine *machine, RawAccess wanted)
{
    machine->steps += LINK_STEPS * (double)machine->raw_accesses.count;
    EACH(raw, machine->raw_accesses)
        if (raw->region == wanted.region && raw->is_store == wanted.is_store &&
            is_same_type(raw->type, wanted.type) && is_same_polynomial(raw->offset, wanted.offset))
            return raw;
    *(wanted.is_store ? &machine->cost.stores : &machine->cost.loads) += machine->weight;
    if (machine->raw_accesses.count == MOST_RAW_ACCESSES)
        return NULL;
    PUSH(machine->raw_accesses, wanted);
    return &machine->raw_accesses.items[machine->raw_accesses.count - 1];
}

static void note_outside(Machine *machine, bool is_sure)
{
    machine->found.has_choice |= !machine->is_dry_run && (machine->state.has_merged || !is_sure);
    machine->state.has_touched = true;
}

static void note_raw_access(Machine *machine, const Target *target, Type type, bool is_store,
                            bool is_sure)
{
    note_outside(machine, is_sure);
    note_lane_access(machine, target->region, is_store);
    if (machine->is_dry_run)
        return;
    Symbols *symbols = &machine->symbols;
    State *state = &machine->state;
    RawAccess *raw =
        find_raw_access(machine, (RawAccess){.region = target->region,
                                             .offset = as_offset(symbols, target->offset),
                                             .type = type,
                                             .is_store = is_store,
                                             .is_atomic = true,
                                             .where = machine->where});
    if (!raw || !type.size) {
        give_up(machine, raw ? "an object of unknown size" : "this many loads and stores");
        return;
    }
    raw->is_atomic &= machine->atomic_depth > 0;
    const Polynomial narrowed =
        as_offset(symbols, narrow(symbols, target->offset,
                                  with_constraints(state->constraints, target->constraints)));
    bool is_known = false;
    EACH(known, raw->narrowed)
        is_known |= is_same_polynomial(*known, narrowed);
    if (!is_known)
        PUSH(raw->narrowed, narrowed);
    const size_t number = (size_t)(raw - machine->raw_accesses.items);
    set_unite(&raw->follows, &state->stored);
    set_add(&machine->in_loop, number);
    if (is_sure) {
        set_add(&state->certain, number);
        set_add(&state->certain_unless_null, number);
    }
    if (is_store)
        set_add(&state->stored, number);
}

/* False if it may be anywhere in the variable. */
static bool find_local_offset(Machine *machine, const Target *target, Type type, bool is_store,
                              int64_t *offset)
{
    const Variable *variable = target->region->variable;
    if (target->region->has_ended)
        give_up(machine, "a pointer to a temporary that has been moved");
    if (is_number(target->offset, offset) && *offset >= 0 &&
        *offset <= variable->type.size - type.size) {
        if (is_integer_type(type) || type.kind == TYPE_POINTER)
            PUSH(machine->local_uses, {target->region, *offset, is_store});
        return true;
    }
    note_stray_access(machine, target, type);
    note_lane_subscript(machine, target->region);
    machine->found.indexes_struct |= !machine->is_dry_run && variable->type.kind == TYPE_OBJECT;
    note_reason(machine, &machine->found.local_memory, variable->name);
    use_number_as_value(machine, target->offset);
    use_region_as_value(machine, machine->state.writes, target->region);
    return false;
}

static const Value *load_constant(Machine *machine, const Target *target, Type type)
{
    const Variable *constant = target->region->variable;
    const int64_t *values = constant->table.values.items;
    const int64_t count = (int64_t)constant->table.values.count;
    use_number_as_value(machine, target->offset);
    const Polynomial position = count && is_same_type(type, constant->table.type)
                                    ? divided(target->offset, type.size)
                                    : LOST;
    if (position.is_lost)
        return &unknown_value;
    int64_t at = 0;
    if (is_number(position, &at) && at >= 0 && at < count)
        return integer_value(machine, type, from_number(values[at]), true);
    int64_t least = values[0];
    int64_t greatest = values[0];
    for (at = 1; at < count; at++) {
        least = values[at] < least ? values[at] : least;
        greatest = values[at] > greatest ? values[at] : greatest;
    }
    return integer_value(machine, type,
                         make_operation(&machine->symbols, SYMBOL_BETWEEN, type, from_number(least),
                                        from_number(greatest)),
                         true);
}

static const Value *whole_of(Machine *machine, const Region *region)
{
    const Type whole = {TYPE_OBJECT, region->variable->type.size};
    return read_local(machine, machine->state.writes, region, 0, whole);
}

/* A load at an unknown offset in a variable. From an array of pointers to accumulators, it gives
 * any of those pointers. */
static const Value *load_any_part(Machine *machine, const Region *region, Type type)
{
    const Value *whole = whole_of(machine, region);
    const Running running = running_behind(machine, whole, region->variable->type);
    if (!running.is_address)
        return tagged(&unknown_value, NULL,
                      running.kind ? running_of_whole(machine, whole, region->variable->type)
                                   : running);
    if (type.kind < TYPE_POINTER)
        return &unknown_value;
    const Parts parts = parts_of(machine, whole, region->variable->type);
    const Value *any = NULL;
    EACH(part, parts)
        any = any ? join_values(machine, any, NULL, part->value, NULL) : part->value;
    return any && any->kind == VALUE_POINTER && type.kind == TYPE_POINTER
               ? any
               : tagged(&unknown_value, NULL, running);
}

static const Value *load_from(Machine *machine, const Target *target, Type type, bool is_sure)
{
    const Region *region = target->region;
    int64_t offset = 0;
    if (region->kind == REGION_LOCAL) {
        const Write *writes = machine->state.writes;
        note_local_site(machine, target, type, NULL);
        if (is_accumulator_array(region))
            return load_element(machine, target, type);
        if (find_local_offset(machine, target, type, false, &offset)) {
            const Value *value = read_local(machine, writes, region, offset, type);
            if (is_sure)
                note_use_of_part(machine, value, type);
            return value;
        }
        return load_any_part(machine, region, type);
    }
    if (region->kind == REGION_GLOBAL && region->variable->storage == STORAGE_CONSTANT)
        return load_constant(machine, target, type);
    if (region->kind == REGION_NOTHING) /* the real object may hold anything */
        note_reason(machine, &machine->found.unknown_uses,
                    "a constructor or a destructor may use the index");
    if (region->kind != REGION_ARRAY && region->kind != REGION_GLOBAL)
        return &unknown_value;
    if (region->kind == REGION_GLOBAL)
        use_number_as_value(machine, target->offset);
    note_raw_access(machine, target, type, false, is_sure);
    const bool is_known = is_sure && note_load_site(machine, target, type);
    return tagged(&unknown_value, is_known ? loaded_origin(target) : &outer_origin,
                  running_of_read_back(machine, target, type));
}

const Value *load(Machine *machine, const Value *pointer, Type type)
{
    if (pointer->kind != VALUE_POINTER) {
        machine->cost.loads += machine->is_dry_run ? 0 : machine->weight;
        note_outside(machine, false);
        note_untraced_access(machine, false);
        note_reason(machine, &machine->found.other_memory,
                    "it loads through a pointer that kgen cannot trace to an argument");
        return tagged(any_value(machine, type), is_outer_address(pointer) ? &outer_origin : NULL,
                      running_through(pointer->running, type));
    }
    const Target *first = pointer->targets.items;
    const Value *value = NULL;
    const Constraint *constraints = NULL;
    EACH(target, pointer->targets) {
        const Value *loaded = load_from(machine, target, type, pointer->targets.count == 1);
        value = target == first
                    ? loaded
                    : join_values(machine, value, constraints, loaded, target->constraints);
        constraints = target == first ? target->constraints
                                      : common_constraints(constraints, target->constraints);
    }
    value = value ? value : &unknown_value;
    return tagged(value->kind == VALUE_UNKNOWN ? any_value(machine, type) : value, value->origin,
                  merge_running(machine, value->running, pointer->running));
}

static void store_local(Machine *machine, const Target *target, Type type, const Value *value,
                        bool is_sure)
{
    const Write **writes = &machine->state.writes;
    const Region *region = target->region;
    int64_t offset = 0;
    note_member_store(machine, region, value);
    note_accumulator_store(machine, region->reduction, value, type);
    note_lane_change(machine, region, value);
    if (is_accumulator_array(region)) {
        store_element(machine, target, type, value);
        return;
    }
    if (!find_local_offset(machine, target, type, true, &offset)) {
        use_as_value(machine, value);
        const Type whole = {TYPE_OBJECT, region->variable->type.size};
        const Running running =
            running_of_join(machine, &unknown_value, whole_of(machine, region), value);
        *writes = with_write(*writes, region, 0, whole, tagged(&unknown_value, NULL, running));
        return;
    }
    if (!is_sure) {
        note_reason(machine, &machine->found.local_memory, region->variable->name);
        value = join_values(machine, read_local(machine, *writes, region, offset, type), NULL,
                            value, NULL);
    }
    *writes = with_write(*writes, region, offset, type, value);
}

static bool has_type(const Value *value, Type type)
{
    if (value->kind == VALUE_POINTER)
        return type.kind == TYPE_POINTER;
    return value->kind == VALUE_INTEGER ? is_same_type(value->type, type)
                                        : value->type.size >= type.size && type.kind >= TYPE_ARRAY;
}

static void note_outside_store(Machine *machine, const Value *pointer, const Value *value,
                               Type type)
{
    note_lane_effect(machine);
    note_escape(machine, pointer->running);
    note_escape(machine, running_of_whole(machine, value, type));
    if (machine->state.path)
        note_escape(machine, machine->state.path->running);
}

static void store_anywhere(Machine *machine, const Value *pointer, const Value *value, Type type)
{
    const bool had_sites = !machine->has_lost_sites;
    machine->cost.stores += machine->is_dry_run ? 0 : machine->weight;
    give_up(machine, "a store through a pointer that it cannot trace to an argument");
    if (had_sites && is_outer_address(pointer))
        machine->has_lost_sites = false;
    note_untraced_access(machine, true);
    note_accumulator_store(machine, pointer->running.reduction, value, type);
    /* That may be the accumulator's own update. */
    if (!pointer->running.is_address)
        note_outside_store(machine, pointer, value, type);
    else if (value->running.kind > RUNNING_COMBINED && value->running.reduction->operation)
        note_lost(machine, value->running);
}

void store(Machine *machine, const Value *pointer, Type type, const Value *value)
{
    /* A store to a bit-field has the type of its whole class, whose other members live on. */
    if (value->kind == VALUE_INTEGER && type.kind == TYPE_OBJECT)
        EACH(target, pointer->targets)
            use_region_as_value(machine, machine->state.writes, target->region);
    if (!has_type(value, type)) {
        use_as_value(machine, value);
        value =
            tagged(&unknown_value, origin_of(value), running_behind(machine, value, value->type));
    }
    const bool is_sure = pointer->targets.count == 1;
    if (pointer->kind != VALUE_POINTER)
        store_anywhere(machine, pointer, value, type);
    else if (pointer->running.kind)
        value = tagged(
            value, value->origin,
            merge_running(machine, value->running, mixed_running(machine, pointer->running)));
    EACH(target, pointer->targets) {
        if (target->region->kind == REGION_LOCAL) {
            store_local(machine, target, type, value, is_sure);
            continue;
        }
        use_as_value(machine, value);
        if (target->region->kind == REGION_GLOBAL)
            use_number_as_value(machine, target->offset);
        if (target->region->kind != REGION_NOTHING) {
            note_outside_store(machine, pointer, value, type);
            note_raw_access(machine, target, type, true, is_sure);
        }
    }
}

#include "analyse/races.h"

#include "analyse/formulas.h"
#include "analyse/interpret/origins.h"
#include "support/files.h"

#include <string.h>

/* A call that never waits cannot order its accesses after another's. */
static bool may_synchronise(const Machine *machine)
{
    const Kernel *kernel = machine->kernel;
    return has_effect(kernel, EFFECT_BARRIER) || has_effect(kernel, EFFECT_WARP) ||
           machine->has_volatile || (machine->has_atomics && machine->has_open_loop);
}

static void name_array(const Accesses *arrays, const Site *site, kgen_access *access)
{
    const Region *region = site->region;
    access->element_size = access->size;
    if (region->kind == REGION_GLOBAL)
        access->array = region->variable->name;
    EACH(array, arrays->arrays) {
        if (region->kind == REGION_ARRAY && array->parameter == region->parameter &&
            array->member_offset == region->member_offset) {
            access->array = array->name;
            access->element_size = (uint32_t)array->element_size;
        }
    }
}

/* Without a region it is a plain integer. */
static bool find_place(Formulas *formulas, const Region *region, Polynomial offset,
                       kgen_place *place)
{
    place->more = constant_term(offset);
    place->base = region ? formula_of_region(formulas, region) : KGEN_VALUE_ZERO;
    place->offset = formula_of(formulas, minus(offset, from_number(place->more)));
    return place->base != NO_FORMULA && place->offset != NO_FORMULA;
}

static bool find_exact_value(Formulas *formulas, const Value *stored, kgen_place *place)
{
    if (stored->kind == VALUE_INTEGER)
        return stored->is_exact && find_place(formulas, NULL, stored->number, place);
    if (!stored->origin || !stored->origin->is_literal)
        return false;
    *place = (kgen_place){0};
    memcpy(&place->more, &stored->origin->literal, sizeof place->more);
    return true;
}

static void describe_stored(Formulas *formulas, const Value *stored, kgen_access *access)
{
    const size_t steps = formulas->table->steps.count;
    if (find_exact_value(formulas, stored, access->sources)) {
        access->flags |= KGEN_ACCESS_EXACT | KGEN_ACCESS_COMPLETE;
        access->source_count = 1;
        return;
    }
    drop_steps(formulas, steps);
    const Origin *origin = origin_of(stored);
    for (int n = 0; origin && n < origin->count; n++)
        access->source_count +=
            find_place(formulas, origin->sources[n].region, origin->sources[n].value,
                       &access->sources[access->source_count]);
    if (origin && origin->is_complete && access->source_count == origin->count)
        access->flags |= KGEN_ACCESS_COMPLETE | (origin->is_copy ? KGEN_ACCESS_COPY : 0);
}

static void add_access(Formulas *formulas, const Accesses *arrays, const Site *site)
{
    RaceTable *table = formulas->table;
    const size_t steps = table->steps.count;
    kgen_access access = {.size = (uint32_t)site->type.size,
                          .flags = site->stored                    ? KGEN_ACCESS_STORE
                                   : site->type.kind >= TYPE_ARRAY ? KGEN_ACCESS_WHOLE
                                                                   : 0};
    enter_loop(formulas, site->loop);
    access.condition = formula_of_path(formulas, site->path);
    if (access.condition == NO_FORMULA || site->type.size > INT32_MAX ||
        !find_place(formulas, site->region, site->offset, &access.address)) {
        drop_steps(formulas, steps);
        return;
    }
    for (int depth = 0; depth < (int)COUNT_OF(access.last_round); depth++)
        access.last_round[depth] = formula_of_last_round(formulas, depth);
    if (site->stored)
        describe_stored(formulas, site->stored, &access);
    name_array(arrays, site, &access);
    access.where = format("%s:%u", path_name(site->where.file), site->where.line);
    PUSH(table->accesses, access);
}

/* How far a value moves from one index to the next; lost unless that is the same everywhere. */
static Polynomial stride_along(Polynomial value, const Symbol *index)
{
    const Polynomial stride = cofactor(value, index);
    const Polynomial rest = minus(value, times(stride, from_symbol(index)));
    return varies(stride) || mentions(rest, index) || newest_in(value) ? LOST : stride;
}

static bool moves_along(Polynomial value, const Symbol *index)
{
    int64_t stride = 0;
    return is_number(stride_along(value, index), &stride) && stride;
}

static bool stores_other_values(const Site *store, const Symbol *index)
{
    const Origin *origin = origin_of(store->stored);
    for (int n = 0; origin && n < origin->count; n++)
        if (moves_along(origin->sources[n].value, index))
            return true;
    return false;
}

static bool meets_neighbour(const Site *store, const Site *other, const Symbol *index)
{
    const Polynomial distance = minus(other->offset, store->offset);
    const Polynomial stride = stride_along(store->offset, index);
    const Origin *origin = store->stored->origin;
    if (other->region != store->region || other->path || other->loop || varies(distance) ||
        other->type.size != store->type.size || stride.is_lost)
        return false;
    /* A copy onto itself changes nothing. */
    if (other->stored ? other != store || !stores_other_values(store, index)
                      : origin && origin->is_copy && origin->sources[0].region == store->region &&
                            is_same_polynomial(origin->sources[0].value, store->offset))
        return false;
    return is_same_polynomial(distance, stride) || is_same_polynomial(distance, scaled(stride, -1));
}

static CertainRace find_certain_race(const Machine *machine, const Accesses *arrays)
{
    EACH(store, machine->sites) {
        if (!store->stored || store->path || store->loop)
            continue;
        for (int axis = 0; axis < machine->kernel->rank; axis++) {
            const Symbol *index = machine->found.indices[axis];
            EACH(other, machine->sites) {
                if (other->region != store->region || !meets_neighbour(store, other, index))
                    continue;
                kgen_access named = {0};
                name_array(arrays, store, &named);
                return (CertainRace){named.array, index->name, !mentions(store->offset, index),
                                     store->where, other->where};
            }
        }
    }
    return (CertainRace){0};
}

RaceTable find_races(const Machine *machine, const Accesses *arrays)
{
    RaceTable table = {0};
    if (!machine->kernel->rank || arrays->unknown.text || may_synchronise(machine))
        return table;
    Formulas formulas = new_formulas(machine, &table);
    EACH(site, machine->sites)
        if (site->stored && table.accesses.count < KGEN_MAX_ACCESSES / 2)
            add_access(&formulas, arrays, site);
    if (!table.accesses.count)
        return (RaceTable){0};
    EACH(site, machine->sites)
        if (!site->stored && table.accesses.count < KGEN_MAX_ACCESSES)
            add_access(&formulas, arrays, site);
    table.certain = find_certain_race(machine, arrays);
    return table;
}

RaceTable copy_race_table(const RaceTable *table)
{
    RaceTable copy = {.certain = table->certain};
    EACH(step, table->steps)
        PUSH(copy.steps, *step);
    EACH(access, table->accesses) {
        PUSH(copy.accesses, *access);
        copy.accesses.items[copy.accesses.count - 1].where = format("%s", access->where);
    }
    return copy;
}

static bool is_same_place(kgen_place a, kgen_place b)
{
    return a.base == b.base && a.offset == b.offset && a.more == b.more;
}

static bool is_same_access(const kgen_access *a, const kgen_access *b)
{
    bool is_same = a->size == b->size && is_same_place(a->address, b->address) &&
                   a->condition == b->condition && a->flags == b->flags &&
                   a->source_count == b->source_count &&
                   memcmp(a->last_round, b->last_round, sizeof a->last_round) == 0;
    for (int n = 0; is_same && n < a->source_count; n++)
        is_same = is_same_place(a->sources[n], b->sources[n]);
    return is_same;
}

bool is_same_race_table(const RaceTable *a, const RaceTable *b)
{
    bool is_same = a->steps.count == b->steps.count && a->accesses.count == b->accesses.count;
    for (size_t n = 0; is_same && n < a->steps.count; n++)
        is_same = memcmp(&a->steps.items[n], &b->steps.items[n], sizeof(kgen_step)) == 0;
    for (size_t n = 0; is_same && n < a->accesses.count; n++)
        is_same = is_same_access(&a->accesses.items[n], &b->accesses.items[n]);
    return is_same;
}

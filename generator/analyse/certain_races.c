/* Looks for a store that every call makes, and another access that lies one stride of some index
 * away from it. */
#include "analyse/certain_races.h"

#include "analyse/interpret/origins.h"
#include "analyse/interpret/sites.h"
#include "analyse/interpret/values.h"

/* How far a value moves from one index to the next; lost unless that is the same everywhere. */
static Polynomial stride_along(Polynomial value, const Symbol *index)
{
    const Polynomial stride = cofactor(value, index);
    const Polynomial rest = minus(value, times(stride, from_symbol(index)));
    return varies(stride) || mentions(rest, index) || newest_in(value) ? LOST : stride;
}

/* Whether the value changes from one index to the next. A SYMBOL_CHECKED means that it comes from a
 * loop which may have no iterations, so nothing is certain. */
static bool moves_along(Polynomial value, const Symbol *index)
{
    EACH(term, value)
        if (term->degree && term->factors[0]->kind == SYMBOL_CHECKED)
            return false;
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
    if (other->path || other->unless || other->loop || varies(distance) ||
        other->type.size != store->type.size || stride.is_lost)
        return false;
    if (other->stored ? other != store || !stores_other_values(store, index)
                      : may_keep_element(store))
        return false;
    return is_same_polynomial(distance, stride) || is_same_polynomial(distance, scaled(stride, -1));
}

/* Whether check/globals.c reports this static variable already. */
static bool is_refused_static(const Kernel *kernel, const Region *region)
{
    EACH(use, kernel->globals)
        if (use->variable == region->variable && use->clash.file)
            return true;
    return false;
}

CertainRace find_certain_race(Formulas *formulas)
{
    const Machine *machine = formulas->machine;
    enter_loop(formulas, NULL);
    EACH(store, machine->sites) {
        if (!store->stored || store->path || store->loop || !counts_for_races(machine, store) ||
            formula_of_choice(formulas, store->stored) != NO_FORMULA ||
            is_refused_static(machine->kernel, store->region))
            continue;
        for (int axis = 0; axis < machine->kernel->rank; axis++) {
            const Symbol *index = machine->found.indices[axis];
            EACH(other, machine->sites) {
                if (other->region != store->region || !meets_neighbour(store, other, index) ||
                    !counts_for_races(machine, other))
                    continue;
                return (CertainRace){array_of_region(machine->kernel, store->region).name,
                                     index->name, !mentions(store->offset, index), store->where,
                                     other->where};
            }
        }
    }
    return (CertainRace){0};
}

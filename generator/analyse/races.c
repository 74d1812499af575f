/* Turns the interpreter's sites (see interpret/sites.h) into the accesses of the table: first the
 * stores, and then the loads. */
#include "analyse/races.h"

#include "analyse/certain_races.h"
#include "analyse/formulas.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/sites.h"
#include "analyse/interpret/values.h"
#include "support/files.h"

#include <string.h>

/* Whether one call may wait for another. If so, two accesses to one element need not be a race. */
static bool may_synchronise(const Machine *machine)
{
    const Kernel *kernel = machine->kernel;
    return has_effect(kernel, EFFECT_BARRIER) || has_effect(kernel, EFFECT_WARP) ||
           machine->may_wait;
}

/* Splits an address into base, offset and constant. With no region, it is a plain integer. */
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
    const Origin *origin = is_chosen(stored) ? stored->origin : origin_of(stored);
    for (int n = 0; origin && n < origin->count; n++)
        access->source_count +=
            find_place(formulas, origin->sources[n].region, origin->sources[n].value,
                       &access->sources[access->source_count]);
    if (origin && origin->is_complete && access->source_count == origin->count)
        access->flags |= KGEN_ACCESS_COMPLETE | (origin->is_copy ? KGEN_ACCESS_COPY : 0);
}

static void add_access(Formulas *formulas, const Site *site, Formula condition)
{
    RaceTable *table = formulas->table;
    kgen_access access = {.size = (uint32_t)site->type.size,
                          .flags = site->stored                    ? KGEN_ACCESS_STORE
                                   : site->type.kind >= TYPE_ARRAY ? KGEN_ACCESS_WHOLE
                                                                   : 0};
    access.condition = condition;
    if (condition == NO_FORMULA || site->type.size > INT32_MAX ||
        !find_place(formulas, site->region, site->offset, &access.address))
        return;
    for (int depth = 0; depth < (int)COUNT_OF(access.last_round); depth++)
        access.last_round[depth] = formula_of_last_iteration(formulas, depth);
    if (site->stored) {
        describe_stored(formulas, site->stored, &access);
        access.flags |= may_keep_element(site) ? KGEN_ACCESS_MAY_KEEP : 0;
        access.flags |= adds_under_mask(site) ? KGEN_ACCESS_ADDS : 0;
    }
    const Array array = array_of_region(formulas->machine->kernel, site->region);
    access.array = array.name;
    access.element_size = array.element_size > 0 ? (uint32_t)array.element_size : access.size;
    access.where = format("%s:%u", path_name(site->where.file), site->where.line);
    PUSH(table->accesses, access);
}

/* `a[i] = is_red ? mean : a[i]` is listed as two stores, of which one changes nothing. */
static void add_store(Formulas *formulas, const Site *store, Formula condition, int depth)
{
    if (condition == NO_FORMULA || formulas->table->accesses.count == KGEN_MAX_ACCESSES / 2)
        return;
    const Formula choice =
        depth < DEEPEST_CHOICE ? formula_of_choice(formulas, store->stored) : NO_FORMULA;
    if (choice == NO_FORMULA) {
        add_access(formulas, store, condition);
        return;
    }
    for (int n = 0; n < 2; n++) {
        const Site way = way_of(store, n);
        const Formula is_taken = n ? formula_of_opposite(formulas, choice) : choice;
        add_store(formulas, &way, formula_of_both(formulas, condition, is_taken), depth + 1);
    }
}

static Formula may_change_element(Formulas *formulas, const Site *store, int depth)
{
    const Formula choice =
        depth < DEEPEST_CHOICE ? formula_of_choice(formulas, store->stored) : NO_FORMULA;
    if (choice == NO_FORMULA)
        return !stores_what_is_there(store);
    const Site ways[] = {way_of(store, 0), way_of(store, 1)};
    const Formula first = may_change_element(formulas, &ways[0], depth + 1);
    const Formula second = may_change_element(formulas, &ways[1], depth + 1);
    if (first == second)
        return first;
    const Formula changes = formula_of_both(formulas, choice, first);
    return formula_of_either(
        formulas, changes,
        formula_of_both(formulas, formula_of_opposite(formulas, choice), second));
}

/* What a call loads does not matter if it changes nothing. A red-black sweep may well compute the
 * mean of the neighbours before it tests the colour. */
static Formula may_change_memory(Formulas *formulas)
{
    const Machine *machine = formulas->machine;
    const size_t steps = formulas->table->steps.count;
    Formula changes = KGEN_VALUE_ZERO;
    enter_loop(formulas, NULL);
    EACH(path, machine->other_stores)
        if (changes != KGEN_VALUE_ONE)
            changes =
                formula_of_either(formulas, changes, formula_of_possible_path(formulas, *path));
    EACH(store, machine->sites) {
        if (!store->stored || changes == KGEN_VALUE_ONE)
            continue;
        const Formula is_made = formula_of_possible_path(formulas, store->path);
        changes = formula_of_either(
            formulas, changes,
            formula_of_both(formulas, is_made, may_change_element(formulas, store, 0)));
    }
    if (changes != KGEN_VALUE_ONE && changes != NO_FORMULA)
        return changes;
    drop_steps(formulas, steps);
    return KGEN_VALUE_ONE;
}

/* Lists the stores, or else the loads, that calls make for which `matters` holds. */
static void add_sites(Formulas *formulas, bool stores, Formula matters)
{
    const RaceTable *table = formulas->table;
    EACH(site, formulas->machine->sites) {
        const size_t steps = table->steps.count;
        const size_t accesses = table->accesses.count;
        if ((site->stored != NULL) != stores || accesses == KGEN_MAX_ACCESSES ||
            !counts_for_races(formulas->machine, site))
            continue;
        enter_loop(formulas, site->loop);
        Formula condition =
            formula_of_both(formulas, formula_of_path(formulas, site->path), matters);
        if (site->unless)
            condition = formula_of_both(
                formulas, condition,
                formula_of_opposite(formulas, formula_of_path(formulas, site->unless)));
        if (stores)
            add_store(formulas, site, condition, 0);
        else
            add_access(formulas, site, condition);
        if (table->accesses.count == accesses)
            drop_steps(formulas, steps);
    }
}

RaceTable find_races(const Machine *machine)
{
    RaceTable table = {0};
    if (!machine->kernel->rank || machine->has_lost_sites || may_synchronise(machine))
        return table;
    Formulas formulas = new_formulas(machine, &table);
    add_sites(&formulas, true, KGEN_VALUE_ONE);
    if (!table.accesses.count)
        return (RaceTable){0};
    add_sites(&formulas, false, may_change_memory(&formulas));
    const size_t steps = table.steps.count;
    table.certain = find_certain_race(&formulas);
    drop_steps(&formulas, steps);
    return table;
}

RaceTable copy_race_table(const RaceTable *table, const Accesses *arrays)
{
    RaceTable copy = {.certain = table->certain};
    EACH(step, table->steps)
        PUSH(copy.steps, *step);
    EACH(access, table->accesses) {
        PUSH(copy.accesses, *access);
        kgen_access *kept = &copy.accesses.items[copy.accesses.count - 1];
        kept->array = format("%s", access->array);
        kept->where = format("%s", access->where);
        EACH(array, arrays->arrays)
            if (equal(array->name, access->array))
                kept->element_size = (uint32_t)array->element_size;
    }
    if (copy.certain.array)
        copy.certain.array = format("%s", copy.certain.array);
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

#include "analyse/interpret/sites.h"

#include "analyse/interpret/locals.h"
#include "analyse/interpret/memory.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/values.h"

enum { MOST_SITES = 512, MOST_PARTS = 16 };

static bool is_same_access(const Site *a, const Site *b)
{
    return a->region == b->region && !a->stored == !b->stored && a->loop == b->loop &&
           a->unless == b->unless && is_same_type(a->type, b->type) &&
           is_same_polynomial(a->offset, b->offset);
}

/* What both ways of a branch do is done whatever its condition. */
static void add_site(Machine *machine, Site site)
{
    if (machine->sites.count == MOST_SITES) {
        if (site.stored)
            PUSH(machine->other_stores, site.path);
        return;
    }
    bool is_on_both_ways = false;
    EACH(known, machine->sites) {
        if (!is_same_access(known, &site))
            continue;
        if (known->path == site.path && !site.stored)
            return;
        is_on_both_ways |= are_opposite(known->path, site.path);
    }
    PUSH(machine->sites, site);
    if (is_on_both_ways) {
        site.path = site.path->before;
        site.stored = site.stored ? &unknown_value : NULL;
        add_site(machine, site);
    }
}

static Site site_at(Machine *machine, const Target *target, Type type)
{
    return (Site){.region = target->region,
                  .offset = as_offset(&machine->symbols, target->offset),
                  .type = type,
                  .path = machine->state.path,
                  .loop = machine->loop,
                  .where = machine->where};
}

static bool can_race(const Machine *machine, const Region *region)
{
    return !machine->is_rehearsing && !machine->atomic_depth &&
           (region->kind == REGION_ARRAY ||
            (region->kind == REGION_GLOBAL && region->variable->storage == STORAGE_GLOBAL));
}

bool sets_bits(Operator operation)
{
    return operation == OPERATOR_OR || operation == OPERATOR_AND;
}

static bool mentions_index(const Machine *machine, Polynomial offset)
{
    for (int axis = 0; axis < machine->kernel->rank; axis++)
        if (mentions(offset, machine->found.indices[axis]))
            return true;
    return false;
}

/* Also where each call fills a table in one loop, and reads it in the next. */
static bool may_read_back(const Machine *machine, const Site *load, const Region *region,
                          Polynomial stored_at)
{
    int64_t distance = 0;
    if (region != load->region)
        return false;
    return is_number(minus(load->offset, stored_at), &distance)
               ? !distance
               : !mentions_index(machine, load->offset) && !mentions_index(machine, stored_at);
}

/* If so, the load goes wrong only if the stores race with each other. */
static bool may_follow_own_store(const Machine *machine, const Site *load)
{
    for (size_t n = 0; n < machine->touches.count; n++) {
        const Touch *touch = &machine->touches.items[n];
        if (set_has(&machine->state.stored, n) &&
            may_read_back(machine, load, touch->region, touch->offset))
            return true;
    }
    return false;
}

/* NULL if every call may make such a store. */
static const Path *path_of_own_stores(Machine *machine, const Site *load)
{
    const Path *path = NULL;
    EACH(store, machine->sites) {
        if (!store->stored || !may_read_back(machine, load, store->region, store->offset))
            continue;
        path = path ? join_paths(machine, path, store->path) : store->path;
        if (!path || store->loop || path == load->path)
            return NULL;
    }
    return path;
}

bool note_load_site(Machine *machine, const Target *target, Type type)
{
    if (!can_race(machine, target->region))
        return false;
    Site site = site_at(machine, target, type);
    const bool may_be_own = may_follow_own_store(machine, &site);
    /* Two calls that update one element race, whatever they have stored there before. */
    if (may_be_own && !machine->update)
        site.unless = path_of_own_stores(machine, &site);
    if (machine->update ? !sets_bits(machine->update) : !may_be_own || site.unless)
        add_site(machine, site);
    return !may_be_own;
}

void note_use_of_part(Machine *machine, const Value *value, Type type)
{
    const Origin *origin = value->origin;
    if (origin && origin->is_part)
        note_load_site(machine,
                       &(Target){origin->sources[0].region, .offset = origin->sources[0].value},
                       type);
}

static void note_other_store(Machine *machine, const Value *address)
{
    bool outlasts_call = address->kind != VALUE_POINTER;
    EACH(target, address->targets)
        outlasts_call |= target->region->kind != REGION_LOCAL || target->region->reduction;
    if (outlasts_call && !machine->is_rehearsing)
        PUSH(machine->other_stores, machine->state.path);
}

/* A struct is stored member by member, since a call may change some and put back the others. */
void note_store_site(Machine *machine, const Ir *store, const Value *address, const Value *stored)
{
    /* A bit-field is reached through its whole class, whose other members it leaves alone. */
    const bool is_bit_field =
        store->type.kind == TYPE_OBJECT && is_integer_type(store->operands.items[1]->type);
    if (address->targets.count != 1 || !can_race(machine, address->targets.items[0].region) ||
        is_bit_field) {
        note_other_store(machine, address);
        return;
    }
    const Site whole = site_at(machine, address->targets.items,
                               (Type){store->type.kind, store->type.size - store->number});
    Parts parts = parts_of(machine, stored, whole.type);
    if (parts.count > MOST_PARTS) {
        parts.count = MOST_PARTS;
        note_other_store(machine, address);
    }
    EACH(part, parts) {
        Site site = whole;
        site.offset = plus_number(whole.offset, part->offset);
        site.type = part->type;
        site.stored = part->value;
        add_site(machine, site);
    }
}

bool is_chosen(const Value *value)
{
    return value->origin && value->origin->ways[0];
}

Site way_of(const Site *store, int way)
{
    Site site = *store;
    site.stored = store->stored->origin->ways[way];
    return site;
}

bool stores_what_is_there(const Site *store)
{
    const Origin *origin = store->stored->origin;
    return origin && origin->is_copy && origin->sources[0].region == store->region &&
           is_same_polynomial(origin->sources[0].value, store->offset);
}

static bool tests_own_array(const Site *store)
{
    const Path *path = store->stored->origin->path;
    const Origin *test = path && path->condition ? path->condition->origin : NULL;
    for (int n = 0; test && n < test->count; n++)
        if (test->sources[n].region == store->region)
            return true;
    return false;
}

static bool may_keep(const Site *store, int depth)
{
    if (!is_chosen(store->stored) || depth == DEEPEST_CHOICE || tests_own_array(store))
        return store->stored->kind == VALUE_OBJECT || stores_what_is_there(store);
    const Site ways[] = {way_of(store, 0), way_of(store, 1)};
    return may_keep(&ways[0], depth + 1) || may_keep(&ways[1], depth + 1);
}

bool may_keep_element(const Site *store)
{
    return may_keep(store, 0);
}

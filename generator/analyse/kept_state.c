/* For each load of such a member, looks for a path to it that misses every earlier store to the
 * member. `looks` counts the work, and the search finds nothing past its limit. */
#include "analyse/kept_state.h"

#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/sites.h"

enum { MOST_LOOKS = 10000000 };

typedef LIST(const Path *) Paths;

static bool is_uniform(const Value *value)
{
    const Origin *origin = value ? origin_of(value) : NULL;
    for (int n = 0; origin && n < origin->count; n++)
        if (varies(origin->sources[n].value))
            return false;
    return origin && origin->is_complete;
}

/* Whether some calls may take this way of a branch, and others the other way. */
static bool divides_calls(const Path *way)
{
    return way->condition && !is_uniform(way->condition);
}

/* The way that `path` takes at the first branch after `start`; NULL if there is no one such way. */
static const Path *way_after(const Path *start, const Path *path, size_t *looks)
{
    for (; path && !path->other; path = path->before, ++*looks)
        if (path->before == start)
            return path;
    return NULL;
}

static bool is_within(const Path *path, const Path *start, size_t *looks)
{
    return path == start || way_after(start, path, looks);
}

static bool are_for_other_calls(const Path *a, const Path *b, size_t *looks)
{
    for (; a && *looks < MOST_LOOKS; a = a->before)
        if (are_opposite(a, way_after(a->before, b, looks)))
            return divides_calls(a);
    return false;
}

/* Whether a call can go on from `start` and miss all the stores. Tests that are not the two ways
 * of one branch, such as the cases of a switch, may cover all calls between them. */
static bool can_miss_stores(Paths stores, const Path *start, size_t *looks)
{
    const Path *ways[2] = {0};
    Paths beyond[2] = {0};
    EACH(store, stores) {
        const Path *way = way_after(start, *store, looks);
        const bool is_second = ways[0] && way != ways[0];
        if (!way || *looks > MOST_LOOKS || (is_second && !are_opposite(way, ways[0])))
            return false;
        ways[is_second] = way;
        PUSH(beyond[is_second], *store);
    }
    if (!ways[0] || (!ways[1] && divides_calls(ways[0])))
        return true;
    return can_miss_stores(beyond[0], ways[0], looks) ||
           (ways[1] && can_miss_stores(beyond[1], ways[1], looks));
}

/* An array that is filled and then read at run-time subscripts is taken to be scratch space. */
static bool reads_old_value(const Region *region, const LocalSite *load, size_t *looks)
{
    Paths stores = {0};
    for (const LocalSite *store = region->sites.items; store < load; store++) {
        if (store->is_store && store->is_indexed && store->offset <= load->offset + load->size)
            return false;
        if (store->is_store && share_bytes(store, load) &&
            !are_for_other_calls(store->path, load->path, looks))
            PUSH(stores, store->path);
    }
    return can_miss_stores(stores, load->path, looks);
}

/* As in `if (eps <= 0) eps = 1e-6f`, which each thread may as well do for itself. */
static bool sets_default(const Machine *machine, const Region *region, const LocalSite *store,
                         size_t *looks)
{
    const Path *way = store->path;
    if (!way || !is_uniform(way->condition) || !is_uniform(store->stored))
        return false;
    for (const LocalSite *load = region->sites.items; load < store; load++, ++*looks)
        if (!load->is_store && share_bytes(load, store) && is_within(load->path, way, looks))
            return false;
    /* In `if (is_first) { is_first = false; y[i] = 0; }` the test decides more than the member. */
    EACH(site, machine->sites) {
        const Path *taken = way_after(way->before, site->path, looks);
        if (site->stored && (taken == way || are_opposite(taken, way)))
            return false;
    }
    return true;
}

/* Whether the load may read what the store leaves. A copy of a whole struct does not count, since
 * it may be made for another member. */
static bool is_handed_on(const LocalSite *store, const LocalSite *load)
{
    return store->is_store && share_bytes(store, load) &&
           (!load->is_object || store->size >= load->size);
}

KeptState find_kept_state(const Machine *machine)
{
    size_t looks = 0;
    EACH(held, machine->held_arguments) {
        const Region *region = *held;
        EACH(load, region->sites) {
            if (load->is_store || (looks += region->sites.count) > MOST_LOOKS)
                continue;
            const LocalSite *store = region->sites.items;
            const LocalSite *end = store + region->sites.count;
            while (store < end && (!is_handed_on(store, load) || looks > MOST_LOOKS ||
                                   sets_default(machine, region, store, &looks)))
                store++;
            if (store < end && reads_old_value(region, load, &looks))
                return (KeptState){&machine->kernel->parameters.items[region->parameter],
                                   store->where, load->where};
        }
    }
    return (KeptState){0};
}

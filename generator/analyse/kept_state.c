#include "analyse/kept_state.h"

#include "analyse/interpret/paths.h"
#include "analyse/interpret/sites.h"

enum { MOST_LOOKS = 10000000 };

typedef LIST(const Path *) Paths;

static bool has_path(Paths paths, const Path *path)
{
    EACH(known, paths)
        if (*known == path)
            return true;
    return false;
}

/* What both ways of a branch do is done whatever its condition. */
static void add_path(Paths *paths, const Path *path)
{
    if (has_path(*paths, path))
        return;
    bool is_on_both_ways = false;
    EACH(known, *paths)
        is_on_both_ways |= are_opposite(*known, path);
    PUSH(*paths, path);
    if (is_on_both_ways)
        add_path(paths, path->before);
}

/* An array that is filled and then read at run-time subscripts is taken to be scratch space. */
static bool is_set_before(const Region *region, const LocalSite *load, size_t *looks)
{
    Paths paths = {0};
    for (const LocalSite *store = region->sites.items; store < load; store++) {
        if (store->is_store && store->is_indexed && store->offset <= load->offset + load->size)
            return true;
        if (!store->is_store || !share_bytes(store, load))
            continue;
        *looks += paths.count;
        add_path(&paths, store->path);
    }
    const Path *path = load->path;
    for (; path && !has_path(paths, path) && *looks < MOST_LOOKS; *looks += paths.count + 1)
        path = path->other ? NULL : path->before;
    return path || has_path(paths, NULL);
}

/* A copy of a whole struct need not be for the sake of the member that is stored. */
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
            while (store < end && !is_handed_on(store, load))
                store++;
            if (store < end && !is_set_before(region, load, &looks))
                return (KeptState){&machine->kernel->parameters.items[region->parameter],
                                   store->where, load->where};
        }
    }
    return (KeptState){0};
}

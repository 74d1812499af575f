/* Compares each store with the accesses that may follow it in the same call. */
#include "analyse/dependences.h"

#include "analyse/interpret/values.h"

bool follows_store(const Machine *machine, const RawAccess *raw, const Region *region)
{
    for (size_t n = 0; n < machine->raw_accesses.count; n++)
        if (set_has(&raw->follows, n) &&
            (!region || machine->raw_accesses.items[n].region == region))
            return true;
    return false;
}

static bool is_restrict(const Kernel *kernel, const Region *region)
{
    if (region->kind != REGION_ARRAY)
        return false;
    const Parameter *parameter = &kernel->parameters.items[region->parameter];
    const Member *member = member_at(parameter, region->member_offset);
    return member ? member->is_restrict : parameter->is_restrict;
}

static bool is_shared(const Region *region)
{
    return region->kind == REGION_GLOBAL && region->variable->storage == STORAGE_SHARED;
}

/* Whether the polynomial has one value throughout a call. In a loop, a loaded value does not. */
static bool is_fixed_in_call(const Machine *machine, Polynomial value)
{
    return !machine->cost.has_long_loop || !newest_in(value);
}

static void add_dependence(const Machine *machine, const RawAccess *store, const RawAccess *later,
                           Dependences *found)
{
    const Kernel *kernel = machine->kernel;
    if (store->region != later->region) {
        const bool may_overlap =
            !is_restrict(kernel, store->region) && !is_restrict(kernel, later->region) &&
            (store->region->kind == REGION_ARRAY || later->region->kind == REGION_ARRAY);
        found->depends_on_overlap |= may_overlap;
        found->reads_back_overlap |= may_overlap && !later->is_store;
        return;
    }
    int64_t distance = 0;
    /* A team's threads may read each other's stores. */
    const bool is_known = kernel->kind == KERNEL_RANGE &&
                          is_fixed_in_call(machine, store->offset) &&
                          is_number(minus(later->offset, store->offset), &distance);
    const bool is_apart =
        is_known && (distance >= store->type.size || -distance >= later->type.size);
    found->has_unknown_distance |= !is_known;
    found->reads_back |= !is_apart && !later->is_store;
}

Dependences find_dependences(const Machine *machine)
{
    Dependences found = {0};
    const bool loads_anywhere = machine->found.other_memory.text != NULL;
    for (size_t n = 0; n < machine->raw_accesses.count; n++) {
        const RawAccess *store = &machine->raw_accesses.items[n];
        if (!store->is_store || is_shared(store->region))
            continue;
        if (loads_anywhere)
            return (Dependences){true, true, true, true};
        EACH(later, machine->raw_accesses)
            if (!is_shared(later->region) &&
                (set_has(&later->follows, n) || machine->kernel->kind == KERNEL_TEAM))
                add_dependence(machine, store, later, &found);
    }
    return found;
}

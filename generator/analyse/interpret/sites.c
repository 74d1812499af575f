#include "analyse/interpret/sites.h"

#include "analyse/interpret/memory.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/values.h"

enum { MOST_SITES = 512 };

static bool is_same_access(const Site *a, const Site *b)
{
    return a->region == b->region && !a->stored == !b->stored && a->loop == b->loop &&
           is_same_type(a->type, b->type) && is_same_polynomial(a->offset, b->offset);
}

/* What both ways of a branch do is done whatever its condition. */
static void add_site(Machine *machine, Site site)
{
    if (machine->sites.count == MOST_SITES)
        return;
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

/* If so, the load goes wrong only if the stores race with each other. */
static bool follows_own_store(const Machine *machine, const Site *load)
{
    for (size_t n = 0; n < machine->touches.count; n++) {
        const Touch *touch = &machine->touches.items[n];
        if (set_has(&machine->state.stored, n) && touch->region == load->region &&
            is_same_polynomial(touch->offset, load->offset))
            return true;
    }
    return false;
}

bool note_load_site(Machine *machine, const Target *target, Type type)
{
    if (!can_race(machine, target->region))
        return false;
    const Site site = site_at(machine, target, type);
    if (follows_own_store(machine, &site))
        return false;
    if (!machine->is_setting_bits)
        add_site(machine, site);
    return true;
}

void note_use_of_part(Machine *machine, const Value *value, Type type)
{
    const Origin *origin = value->origin;
    if (origin && origin->is_part)
        note_load_site(machine,
                       &(Target){origin->sources[0].region, .offset = origin->sources[0].value},
                       type);
}

void note_store_site(Machine *machine, const Ir *store, const Value *address, const Value *stored)
{
    /* A bit-field is reached through its whole class, whose other members it leaves alone. */
    const bool is_bit_field =
        store->type.kind == TYPE_OBJECT && is_integer_type(store->operands.items[1]->type);
    if (address->targets.count != 1 || !can_race(machine, address->targets.items[0].region) ||
        is_bit_field)
        return;
    Site site = site_at(machine, address->targets.items,
                        (Type){store->type.kind, store->type.size - store->number});
    site.stored = stored;
    add_site(machine, site);
}

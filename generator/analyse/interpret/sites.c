/* Records a site at each load and store. It counts the uses of each load, so that one whose value
 * is never used can be left out. */
#include "analyse/interpret/sites.h"

#include "analyse/interpret/locals.h"
#include "analyse/interpret/memory.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/values.h"

enum { MOST_PARTS = 16 };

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
        if (known->path == site.path && !site.stored) {
            known->uses++;
            return;
        }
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
                  .where = machine->where,
                  .uses = 1};
}

static bool can_race(const Machine *machine, const Region *region)
{
    return !machine->is_dry_run && !machine->atomic_depth &&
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

/* Whether the load may read the call's own store at that offset. That includes a table which each
 * call fills in one loop and reads in the next. */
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

/* A load of the call's own store goes wrong only if the stores race with each other. */
static bool may_follow_own_store(const Machine *machine, const Site *load)
{
    for (size_t n = 0; n < machine->raw_accesses.count; n++) {
        const RawAccess *raw = &machine->raw_accesses.items[n];
        if (set_has(&machine->state.stored, n) &&
            may_read_back(machine, load, raw->region, raw->offset))
            return true;
    }
    return false;
}

/* The path on which a call has stored to what it loads. NULL if every call may have. */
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
    if (outlasts_call && !machine->is_dry_run)
        PUSH(machine->other_stores, machine->state.path);
}

void note_local_site(Machine *machine, const Target *target, Type type, const Value *stored)
{
    int64_t offset = 0;
    if (!machine->is_dry_run)
        PUSH(target->region->sites,
             {constant_term(target->offset), type.size, !is_number(target->offset, &offset),
              stored != NULL, type.kind >= TYPE_ARRAY, machine->state.path,
              machine->state.constraints, machine->loop, machine->where, stored});
}

bool share_bytes(const LocalSite *a, const LocalSite *b)
{
    return a->offset < b->offset + b->size && b->offset < a->offset + a->size;
}

void note_collective(Machine *machine, const Ir *call, const Value **arguments)
{
    if ((call->function->effects & EFFECT(WARP)) && !machine->is_dry_run &&
        machine->state.is_reachable)
        PUSH(machine->collectives, {call, arguments, .path = machine->state.path});
}

/* The load of that place which the call has just made, or NULL. */
static Site *latest_load(Machine *machine, const Region *region, Polynomial offset)
{
    offset = as_offset(&machine->symbols, offset);
    for (size_t n = machine->sites.count; n-- > 0;) {
        Site *site = &machine->sites.items[n];
        if (!site->stored && site->region == region && site->path == machine->state.path &&
            is_same_polynomial(site->offset, offset))
            return site;
    }
    return NULL;
}

static const Ir *unconverted(const Ir *value)
{
    return value->kind == IR_CONVERT ? unconverted(value->operands.items[0]) : value;
}

/* Whether the node loads from outside the call's variables, or at least not from a named one. */
static bool is_indirect_load(const Ir *node)
{
    if (node->kind != IR_LOAD)
        return false;
    const Ir *base = node->operands.items[0];
    while (base->kind == IR_ADDRESS)
        base = base->operands.items[0];
    return base->kind != IR_VARIABLE || base->variable->storage >= STORAGE_GLOBAL;
}

/* Notes that a load or a shuffle goes straight into a local variable. Its value then matters only
 * where the variable is read. */
static void note_copy(Machine *machine, const Ir *store, const Region *region, const Value *stored)
{
    const Ir *value = unconverted(store->operands.items[1]);
    const LocalCopy copy = {region, region->sites.count - 1};
    if (store->operation || store->yields != YIELDS_ADDRESS || region->reduction)
        return;
    Collective *calls = machine->collectives.items;
    const size_t count = machine->collectives.count;
    if (count && calls[count - 1].node == value) {
        calls[count - 1].holder = region;
        calls[count - 1].store = copy.store;
    }
    const Origin *origin = stored->origin;
    Site *load = is_indirect_load(value) && origin && origin->is_copy
                     ? latest_load(machine, origin->sources[0].region, origin->sources[0].value)
                     : NULL;
    if (load && load->uses) {
        load->uses--;
        PUSH(load->copies, copy);
    }
}

/* False for a load that only fills a variable which the call never reads. */
static bool is_used(const Site *load)
{
    EACH(copy, load->copies) {
        const LocalSite *store = &copy->region->sites.items[copy->store];
        EACH(site, copy->region->sites)
            if (!site->is_store &&
                (site->is_indexed || store->is_indexed || share_bytes(site, store)))
                return true;
    }
    return load->uses > 0;
}

/* The lanes of a warp may hand values on through volatile memory, in lockstep. But they cannot
 * take turns at a place that all of them always use. */
bool counts_for_races(const Machine *machine, const Site *site)
{
    return (!machine->uses_volatile || (!site->path && !varies(site->offset))) && is_used(site);
}

/* `*flags = *flags | 4` is `*flags |= 4`. */
static void note_bits_set(Machine *machine, const Ir *store, const Target *target)
{
    const Ir *value = unconverted(store->operands.items[1]);
    if (value->kind != IR_OPERATOR || !sets_bits(value->operation) || store->operation)
        return;
    EACH(operand, value->operands) {
        const Ir *old = unconverted(*operand);
        Site *load =
            old->kind == IR_LOAD && is_same_tree(old->operands.items[0], store->operands.items[0])
                ? latest_load(machine, target->region, target->offset)
                : NULL;
        if (load && load->uses)
            load->uses--;
    }
}

static bool adds(const Ir *store)
{
    const Ir *value = unconverted(store->operands.items[1]);
    const Operator operation =
        store->operation || value->kind != IR_OPERATOR ? store->operation : value->operation;
    return operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT;
}

/* A struct is stored member by member, since a call may change some and put back the others. */
void note_store_site(Machine *machine, const Ir *store, const Value *address, const Value *stored)
{
    EACH(target, address->targets) {
        if (target->region->kind != REGION_LOCAL || machine->is_dry_run)
            continue;
        note_local_site(machine, target, store->type, stored);
        if (address->targets.count == 1)
            note_copy(machine, store, target->region, stored);
    }
    /* A bit-field is reached through its whole class, whose other members it leaves alone. */
    const bool is_bit_field =
        store->type.kind == TYPE_OBJECT && is_integer_type(store->operands.items[1]->type);
    if (address->targets.count != 1 || !can_race(machine, address->targets.items[0].region) ||
        is_bit_field) {
        note_other_store(machine, address);
        return;
    }
    note_bits_set(machine, store, address->targets.items);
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
        site.adds = adds(store);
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

/* In `*count += x[i] > 0` the mask is no sign that the calls keep apart. */
static bool is_masked_update(const Site *store)
{
    const Origin *origin = store->stored->origin;
    bool has_own_element = false;
    EACH(term, store->offset)
        for (int n = 0; n < term->degree; n++)
            has_own_element |=
                term->factors[n]->kind == SYMBOL_INDEX || term->factors[n]->kind == SYMBOL_WRAPPED;
    if (!origin || !origin->is_masked || !has_own_element)
        return false;
    for (int n = 0; n < origin->count; n++)
        if (origin->sources[n].region == store->region &&
            is_same_polynomial(origin->sources[n].value, store->offset))
            return true;
    return origin->count == MOST_SOURCES;
}

static bool may_keep(const Site *store, int depth)
{
    if (!is_chosen(store->stored) || depth == DEEPEST_CHOICE || tests_own_array(store))
        return store->stored->kind == VALUE_OBJECT || stores_what_is_there(store) ||
               is_masked_update(store);
    const Site ways[] = {way_of(store, 0), way_of(store, 1)};
    return may_keep(&ways[0], depth + 1) || may_keep(&ways[1], depth + 1);
}

bool may_keep_element(const Site *store)
{
    return may_keep(store, 0);
}

bool adds_under_mask(const Site *store)
{
    return store->adds && is_masked_update(store);
}

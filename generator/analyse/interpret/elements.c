/* Tags each load from an array of accumulators with its element's offset, and compares that with
 * the offset of the store. */
#include "analyse/interpret/elements.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

enum { MOST_REMEMBERED = 32 };

static const Polynomial several_elements = {.is_lost = true};

/* An address in an array of accumulators, and the call's state when it was computed. */
struct ElementAddress {
    const Ir *node;
    const Value *value;
    Region *const *slots; /* of its function's frame */
    size_t region_count;
    State state;
    const ElementAddress *older;
};

/* Whether its subscript would still have the same value. No subscript may use a running value. */
static bool still_holds(Machine *machine, const ElementAddress *known)
{
    const Write *then = known->state.writes;
    while (then && then->region->has_ended)
        then = then->older;
    for (const Write *write = machine->state.writes; write != then; write = write->older) {
        machine->steps += LINK_STEPS;
        if (!write || !(write->region->has_ended || write->region->number > known->region_count ||
                        write->value->running.kind))
            return false;
    }
    return memcmp(&known->state.stored, &machine->state.stored, sizeof(AccessSet)) == 0;
}

static const ElementAddress *find_address(const Machine *machine, const Ir *node)
{
    const ElementAddress *known = machine->element_addresses;
    for (int n = 0; known && n < MOST_REMEMBERED; n++, known = known->older)
        if (known->slots == machine->frame->slots && is_same_tree(known->node, node))
            return known;
    return NULL;
}

const Value *remembered_address(Machine *machine, const Ir *node, const Value *address)
{
    const Target *target = address->targets.items;
    int64_t offset = 0;
    if (address->targets.count != 1 || !is_accumulator_array(target->region) ||
        node->operands.count < 2 || address->running.kind || is_number(target->offset, &offset))
        return address;
    use_number_as_value(machine, target->offset);
    const ElementAddress *known = find_address(machine, node);
    /* A node that runs again is in another iteration of a loop. */
    if (known && known->node != node && known->value->targets.items->region == target->region &&
        still_holds(machine, known))
        return known->value;
    ElementAddress *added = NEW(ElementAddress);
    *added = (ElementAddress){node,
                              address,
                              machine->frame->slots,
                              machine->region_count,
                              machine->state,
                              machine->element_addresses};
    machine->element_addresses = added;
    return address;
}

/* The offset of the element that an access lies in. What moves by less than an element is the
 * subscript of an array inside it. */
static const Polynomial *element_at(const Target *target, Type type)
{
    const int64_t size = (int64_t)target->region->reduction->element_size;
    const int64_t constant = constant_term(target->offset);
    const int64_t inside = (constant % size + size) % size;
    if (inside + type.size > size)
        return &several_elements;
    Polynomial *element = NEW(Polynomial);
    *element = from_number(constant - inside);
    EACH(term, target->offset)
        if (term->degree && term->coefficient % size == 0)
            *element = plus(*element, from_term(*term));
    return element;
}

static const Value *running_value(const Target *target, Type type)
{
    Parameter *reduction = target->region->reduction;
    return tagged(&unknown_value, NULL,
                  (Running){RUNNING_COMBINED, reduction, &reduction->where,
                            .element = element_at(target, type)});
}

static void note_access(Machine *machine, const Target *target, Type type)
{
    Parameter *reduction = target->region->reduction;
    int64_t offset = 0;
    if (!is_number(target->offset, &offset)) {
        note_reason(machine, &machine->found.local_memory, reduction->name);
        use_number_as_value(machine, target->offset);
    } else if (offset < 0 || offset > (int64_t)reduced_bytes(reduction) - type.size) {
        note_misuse(machine, reduction, MISUSE_OUTSIDE, machine->where);
    }
}

const Value *load_element(Machine *machine, const Target *target, Type type)
{
    note_access(machine, target, type);
    return running_value(target, type);
}

const Polynomial *common_element(const Polynomial *a, const Polynomial *b)
{
    if (!a || !b)
        return a ? a : b;
    return is_same_polynomial(*a, *b) ? a : &several_elements;
}

/* A store under a test of a running value chooses between the new value and the old one. */
static Running running_after_tests(Machine *machine, const Value *value, const Value *old,
                                   Running running)
{
    const Value *const values[] = {value, old};
    for (const Path *path = machine->state.path; path && path->running.kind; path = path->before) {
        machine->steps += LINK_STEPS;
        if (!path->other && !(path->condition && path->condition->running.kind))
            continue;
        const Path *const paths[] = {
            path,
            path->other ? NULL : extend_path(machine, path->before, path->condition, !path->truth)};
        running = merge_running(machine, running, running_of_choice(machine, values, paths));
    }
    return running;
}

void store_element(Machine *machine, const Target *target, Type type, const Value *value)
{
    Parameter *reduction = target->region->reduction;
    note_access(machine, target, type);
    use_as_value(machine, value);
    const Value *old = running_value(target, type);
    const Running running =
        running_after_tests(machine, value, old, running_of_whole(machine, value, type));
    if (running.reduction == reduction &&
        !(running.element && is_same_polynomial(*running.element, *old->running.element)))
        note_misuse(machine, reduction, MISUSE_CROSSING, machine->where);
    check_stored(machine, reduction, running);
}

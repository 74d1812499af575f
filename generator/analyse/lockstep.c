/* Each piece of code is summed up by the volatile accesses that can come first in it, before any
 * synchronisation, and those that can come last. Joining two pieces compares the last accesses of
 * one with the first of the next. A loop is joined to itself, and a function is summed up once. */
#include "analyse/lockstep.h"

#include "ir/evaluation.h"
#include "support/text.h"

/* Of each kind: loads and stores. More would only repeat the pattern. */
enum { MOST_ACCESSES = 8, NARROWEST_WARP = 32 };

typedef struct {
    const Ir *address;
    bool is_alone; /* one thread makes it, or a thread walks through elements of its own */
} Volatile;

typedef LIST(Volatile) Volatiles;

typedef struct {
    Volatiles loads, stores;
} End;

typedef struct {
    End first, last;
    bool synchronises; /* on every path */
    Lockstep found;
} Flow;

typedef struct {
    Map *known;
    const Ir *loop;  /* the innermost, or NULL */
    const Ir *fixed; /* what a test such as `t == 0` has fixed, or NULL */
} Context;

static Volatiles united(Volatiles a, Volatiles b)
{
    if (!a.count || !b.count || a.count >= MOST_ACCESSES)
        return a.count ? a : b;
    Volatiles both = {0};
    EACH(access, a)
        PUSH(both, *access);
    for (size_t n = 0; n < b.count && both.count < MOST_ACCESSES; n++)
        PUSH(both, b.items[n]);
    return both;
}

static End both_ends(End a, End b)
{
    return (End){united(a.loads, b.loads), united(a.stores, b.stores)};
}

static Lockstep either_finding(Lockstep a, Lockstep b)
{
    Lockstep found = a.store ? a : b;
    found.is_possible = a.is_possible || b.is_possible;
    found.is_likely = a.is_likely || b.is_likely;
    return found;
}

static const Ir *without_conversions(const Ir *node)
{
    while ((node->kind == IR_CONVERT || node->kind == IR_SEQUENCE) && node->operands.count)
        node = node->operands.items[node->operands.count - 1];
    return node;
}

/* An element's address, or NULL. For `s[i].x` that is `s[i]`, and for `*(s + i)` it is `s + i`. */
static const Ir *element_of(const Ir *address)
{
    for (address = without_conversions(address);
         address->kind == IR_ADDRESS && address->operands.count == 1;)
        address = without_conversions(address->operands.items[0]);
    return address->kind == IR_ADDRESS ? address : NULL;
}

static bool multiplies(const Ir *node)
{
    EACH(operand, node->operands)
        if (multiplies(*operand))
            return true;
    return node->operation == OPERATOR_MULTIPLY || node->operation == OPERATOR_SHIFT_LEFT;
}

/* As s[t + 16] is for s[t]. Not s[t + 64], which no lane of this warp stores, and not s[2*t + 1]
 * for s[2*t], where each thread has elements of its own. */
static bool is_nearby_lanes(const Ir *stored, const Ir *loaded)
{
    stored = element_of(stored);
    loaded = element_of(loaded);
    if (!stored || !loaded || !is_same_tree(stored->operands.items[0], loaded->operands.items[0]))
        return false;
    const Ir *own = without_conversions(stored->operands.items[1]);
    const Ir *other = without_conversions(loaded->operands.items[1]);
    const bool is_sum = other->kind == IR_OPERATOR && other->operands.count == 2;
    const bool ends_with_lane =
        own->operation == OPERATOR_ADD && !multiplies(own->operands.items[1]) &&
        without_conversions(own->operands.items[1])->kind != IR_CONSTANT && is_sum &&
        is_same_tree(own, without_conversions(other->operands.items[0]));
    if (own->kind == IR_CONSTANT || is_same_tree(own, other) ||
        (multiplies(own) && !ends_with_lane))
        return false;
    int64_t distance = 0;
    return !has_constant_value(is_sum ? without_conversions(other->operands.items[1]) : other,
                               &distance) ||
           distance < NARROWEST_WARP;
}

static bool is_among(const Ir *address, Volatiles accesses)
{
    EACH(access, accesses)
        if (is_same_tree(access->address, address))
            return true;
    return false;
}

static bool is_editable(const Volatile *access)
{
    return access->address->step_place->end != 0;
}

/* The variable that the address starts from, or NULL. */
static const Variable *root_of(const Ir *address)
{
    for (address = without_conversions(address); address->operands.count;)
        address = without_conversions(address->operands.items[0]);
    return address->variable;
}

static bool has_different_elements(Volatiles stores, Volatiles loads)
{
    EACH(store, stores) {
        EACH(load, loads) {
            const int elements = !!element_of(store->address) + !!element_of(load->address);
            if (!is_same_tree(store->address, load->address) &&
                elements + (root_of(store->address) == root_of(load->address)) >= 2)
                return true;
        }
    }
    return false;
}

static bool may_be_negative(const Ir *node)
{
    EACH(operand, node->operands)
        if (may_be_negative(*operand))
            return true;
    return node->operation == OPERATOR_SUBTRACT || node->operation == OPERATOR_NEGATE ||
           (node->kind == IR_CONSTANT && node->number < 0);
}

/* As in `s[t] += s[t + d]`. The emulator runs lanes in rising order, so such a load comes before
 * the other lane's store anyway, and a reduction with barriers needs no steps. */
static bool is_own_or_later_lanes(const Ir *stored, const Ir *loaded)
{
    stored = element_of(stored);
    loaded = element_of(loaded);
    if (!stored || !loaded || !is_same_tree(stored->operands.items[0], loaded->operands.items[0]))
        return false;
    const Ir *own = without_conversions(stored->operands.items[1]);
    const Ir *other = without_conversions(loaded->operands.items[1]);
    return own->kind != IR_CONSTANT &&
           (is_same_tree(own, other) ||
            (other->kind == IR_OPERATOR && other->operation == OPERATOR_ADD &&
             !may_be_negative(other) &&
             is_same_tree(own, without_conversions(other->operands.items[0]))));
}

static bool may_overwrite_early(Volatiles loads, Volatiles stores)
{
    EACH(load, loads)
        EACH(store, stores)
            if (!is_own_or_later_lanes(store->address, load->address))
                return true;
    return false;
}

static Lockstep compare(End before, End after)
{
    Lockstep found = {.is_possible = (before.stores.count && after.loads.count) ||
                                     may_overwrite_early(before.loads, after.stores),
                      .is_likely = has_different_elements(before.stores, after.loads) ||
                                   has_different_elements(after.stores, before.loads)};
    EACH(store, before.stores)
        EACH(load, after.loads)
            if (!found.store && (!is_editable(store) || !is_editable(load)) && !store->is_alone &&
                !is_among(load->address, before.stores) &&
                is_nearby_lanes(store->address, load->address))
                found = (Lockstep){true, true, store->address, load->address};
    return found;
}

static Flow followed_by(Flow a, Flow b)
{
    return (Flow){a.synchronises ? a.first : both_ends(a.first, b.first),
                  b.synchronises ? b.last : both_ends(b.last, a.last),
                  a.synchronises || b.synchronises,
                  either_finding(either_finding(a.found, compare(a.last, b.first)), b.found)};
}

static Flow either(Flow a, Flow b)
{
    return (Flow){both_ends(a.first, b.first), both_ends(a.last, b.last),
                  a.synchronises && b.synchronises, either_finding(a.found, b.found)};
}

static Flow flow_of(const Ir *node, Context context);

static Flow flow_of_function(const Function *function, Map *known)
{
    if (function->kind == FUNCTION_PRIMITIVE || !function->body)
        return (Flow){.synchronises =
                          (function->effects & (EFFECT(BARRIER) | EFFECT(WARP) | EFFECT(LANES))) ||
                          equal(function->name, "__threadfence_block")};
    const char *key = format("%p", (const void *)function);
    Flow *flow = map_get(known, key);
    if (!flow) {
        map_put(known, key, flow = NEW(Flow)); /* what a recursive call finds */
        *flow = flow_of(function->body, (Context){.known = known});
    }
    return *flow;
}

static bool mentions(const Ir *node, const Variable *variable)
{
    EACH(operand, node->operands)
        if (mentions(*operand, variable))
            return true;
    return node->variable == variable;
}

/* Whether the loop's step moves the address on, so that a thread walks through an array. */
static bool is_moved_by(const Ir *step, const Ir *address)
{
    EACH(operand, step->operands)
        if (is_moved_by(*operand, address))
            return true;
    const Variable *stepped = step->kind == IR_STORE ? step->operands.items[0]->variable : NULL;
    return stepped && mentions(address, stepped);
}

static Flow flow_of_access(const Ir *address, Context context)
{
    const bool walks = context.loop && is_moved_by(context.loop->operands.items[2], address);
    Volatiles one = {0};
    const Ir *element = element_of(address);
    const bool is_fixed =
        element && context.fixed &&
        is_same_tree(context.fixed, without_conversions(element->operands.items[1]));
    PUSH(one, {address, walks || is_fixed});
    const End end = {address->step_place->loads ? one : (Volatiles){0},
                     address->step_place->stores ? one : (Volatiles){0}};
    /* In lockstep, `*count += 1` by every lane adds one. */
    return (Flow){end, end, false, {.is_possible = may_overwrite_early(end.loads, end.stores)}};
}

static const Ir *fixed_by(const Ir *condition, const Ir *otherwise)
{
    condition = without_conversions(condition);
    return condition->operation == OPERATOR_EQUAL || condition->operation == OPERATOR_NOT
               ? without_conversions(condition->operands.items[0])
               : otherwise;
}

static Flow flow_of_branch(const Ir *node, Context context)
{
    Ir *const *operands = node->operands.items;
    const Flow condition = flow_of(operands[0], context);
    int64_t holds = 0;
    if (has_constant_value(operands[0], &holds))
        return followed_by(condition, flow_of(operands[holds ? 1 : 2], context));
    const Flow otherwise = flow_of(operands[2], context);
    context.fixed = fixed_by(operands[0], context.fixed);
    return followed_by(condition, either(flow_of(operands[1], context), otherwise));
}

static Flow flow_of(const Ir *node, Context context)
{
    Flow flow = {0};
    const size_t count = node->operands.count;
    if (node->kind == IR_LOOP)
        context.loop = node;
    if (node->kind == IR_IF) {
        flow = flow_of_branch(node, context);
    } else {
        for (size_t n = 0; n < count; n++)
            flow = followed_by(flow, flow_of(evaluated_operand(node, n), context));
    }
    if (node->kind == IR_LOOP ? may_repeat(node) : node->effects & EFFECT(LOOP))
        flow = followed_by(flow, flow);
    if (node->function)
        flow = followed_by(flow, flow_of_function(node->function, context.known));
    if (node->step_place && (node->step_place->loads || node->step_place->stores))
        flow = followed_by(flow, flow_of_access(node, context));
    return flow;
}

Lockstep find_lockstep(const Function *function, Map *known)
{
    return flow_of_function(function, known).found;
}

/* Each piece of code is summed up by the volatile accesses that can come first in it, before any
 * synchronisation, and those that can come last. Joining two pieces compares the last accesses of
 * one with the first of the next. A loop is joined to itself, and a function is summed up once. */
#include "analyse/lockstep.h"

#include "analyse/lockstep_subscripts.h"
#include "analyse/polling_loops.h"
#include "ir/evaluation.h"
#include "support/text.h"

/* The most loads, and the most stores, at one end of a piece. More would only repeat a pattern. */
enum { MOST_ACCESSES = 8 };

typedef struct {
    const Ir *address;
    Sum sum;
    const Ir *loop;     /* the innermost around it, or NULL */
    const Ir *selector; /* the test, such as `lane == 0`, that it stands under; or NULL */
    bool follows_step;  /* a step can be inserted between it and the code before the piece */
    bool is_alone;      /* one thread makes it, or a thread walks through elements of its own */
} Volatile;

typedef LIST(Volatile) Volatiles;

/* The accesses that can come first in a piece of code, or those that can come last. */
typedef struct {
    Volatiles loads, stores;
    bool has_plain_load, has_plain_store; /* of what may be shared memory */
} End;

/* The summary of a piece of code. */
typedef struct {
    End first, last;
    bool synchronises; /* on every path */
    Lockstep found;
} Flow;

typedef struct {
    Map *known; /* a Flow for each function */
    LaneScope scope;
    const Ir *loop, *selector;
    bool has_iteration_step; /* of that loop */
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
    return (End){united(a.loads, b.loads), united(a.stores, b.stores),
                 a.has_plain_load || b.has_plain_load, a.has_plain_store || b.has_plain_store};
}

static Lockstep either_finding(Lockstep a, Lockstep b)
{
    Lockstep found = a.store ? a : b;
    found.is_possible = a.is_possible || b.is_possible;
    return found;
}

static bool is_among(const Ir *address, Volatiles accesses)
{
    EACH(access, accesses)
        if (is_same_tree(access->address, address))
            return true;
    return false;
}

static bool may_overwrite_early(Volatiles loads, Volatiles stores)
{
    EACH(load, loads)
        EACH(store, stores)
            if (!is_own_or_later_lanes(store->sum, load->sum))
                return true;
    return false;
}

static bool is_geometric(const Ir *step)
{
    EACH(operand, step->operands)
        if (is_geometric(*operand))
            return true;
    return step->operation == OPERATOR_MULTIPLY || step->operation == OPERATOR_DIVIDE ||
           step->operation == OPERATOR_SHIFT_LEFT || step->operation == OPERATOR_SHIFT_RIGHT;
}

/* As in `v[0] += v[16]; v[0] += v[8];` or its loop, where each lane has a `v` of its own. */
static bool continues_tree(const Volatile *store, const Volatile *load, Volatiles earlier_loads)
{
    if (store->selector || !has_all_terms(load->sum, store->sum))
        return false;
    if (!has_all_terms(store->sum, load->sum))
        return store->loop && store->loop == load->loop &&
               is_geometric(store->loop->operands.items[2]);
    const int64_t distance = distance_between(store->sum, load->sum);
    EACH(earlier, earlier_loads) {
        const int64_t before = distance_between(store->sum, earlier->sum);
        if (!store->sum.terms.count && has_all_terms(store->sum, earlier->sum) && distance &&
            distance < NARROWEST_WARP && (before == 2 * distance || 2 * before == distance))
            return true;
    }
    return false;
}

/* As in `if (lane == 31) s[warp] = x; x = s[warp];`. Lane 0 runs first anyway, but in a loop it
 * would run on and store again. */
static bool is_broadcast(const Volatile *store, const Volatile *load)
{
    if (!store->selector || load->selector || store->loop != load->loop ||
        !is_same_tree(store->address, load->address))
        return false;
    int64_t lane = 0;
    return store->selector->operands.count == 2 &&
           has_constant_value(without_conversions(store->selector->operands.items[1]), &lane) &&
           (lane || store->loop);
}

static bool is_exchange(const Volatile *store, const Volatile *load, End before)
{
    /* A poll waits for the store by itself. */
    if (load->loop && load->loop != store->loop && only_memory_ends(load->loop))
        return false;
    return is_broadcast(store, load) ||
           (!store->is_alone && !is_among(load->address, before.stores) &&
            (is_nearby_lanes(store->sum, load->sum) || continues_tree(store, load, before.loads)));
}

/* As in `s[t] = s[t - 1]`, where the lane below must not store first. */
static bool is_shift(const Volatile *store, const Volatile *load)
{
    return !store->is_alone && has_all_terms(load->sum, store->sum) &&
           is_nearby_lanes(store->sum, load->sum) && !is_own_or_later_lanes(store->sum, load->sum);
}

static bool mixes_with_plain(End a, End b)
{
    return (a.has_plain_store && b.loads.count) || (a.has_plain_load && b.stores.count);
}

static Lockstep compare(End before, End after)
{
    Lockstep found = {.is_possible = (before.stores.count && after.loads.count) ||
                                     may_overwrite_early(before.loads, after.stores) ||
                                     mixes_with_plain(before, after) ||
                                     mixes_with_plain(after, before)};
    EACH(store, before.stores)
        EACH(load, after.loads)
            if (!found.store && !load->follows_step && is_exchange(store, load, before))
                found = (Lockstep){true, store->address, load->address};
    EACH(load, before.loads)
        EACH(store, after.stores)
            if (!found.store && !store->follows_step && is_shift(store, load))
                found = (Lockstep){true, store->address, load->address};
    return found;
}

static Volatiles behind_step(Volatiles accesses)
{
    Volatiles marked = {0};
    EACH(access, accesses) {
        PUSH(marked, *access);
        marked.items[marked.count - 1].follows_step = true;
    }
    return marked;
}

static Flow after_step(Flow flow)
{
    flow.first.loads = behind_step(flow.first.loads);
    flow.first.stores = behind_step(flow.first.stores);
    return flow;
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
                          starts_with(function->name, "__threadfence")};
    const char *key = format("%p", (const void *)function);
    Flow *flow = map_get(known, key);
    if (!flow) {
        map_put(known, key, flow = NEW(Flow)); /* what a recursive call finds */
        *flow = flow_of(function->body, (Context){known, .scope = {NEW(Map), false}});
    }
    return *flow;
}

/* Whether the loop's step moves the address on, so that a thread walks through an array. */
static bool is_moved_by(const Ir *step, const Ir *address)
{
    EACH(operand, step->operands)
        if (is_moved_by(*operand, address))
            return true;
    const Variable *stepped = step->kind == IR_STORE ? step->operands.items[0]->variable : NULL;
    return stepped && uses_variable(address, stepped);
}

static Flow flow_of_access(const Ir *address, Context context)
{
    const bool walks = context.loop && is_moved_by(context.loop->operands.items[2], address);
    Volatiles one = {0};
    const Sum sum = sum_of(address, context.scope);
    const bool is_selected = context.selector && selects_one_thread(context.selector, sum);
    PUSH(one, {address, sum, context.loop, context.selector, address->step_place->end != 0,
               walks || is_selected});
    const End end = {.loads = address->step_place->loads ? one : (Volatiles){0},
                     .stores = address->step_place->stores ? one : (Volatiles){0}};
    /* In lockstep, `*count += 1` by every lane adds one. */
    return (Flow){end, end, false, {.is_possible = may_overwrite_early(end.loads, end.stores)}};
}

/* A kernel's own parameters point to no shared memory. */
static bool may_be_plain_shared(const Ir *address, Context context)
{
    bool is_behind_pointer = false;
    for (; !is_volatile(address) && address->operands.count && address->kind != IR_CALL;
         address = address->operands
                       .items[address->kind == IR_SEQUENCE ? address->operands.count - 1 : 0])
        is_behind_pointer |= address->kind == IR_LOAD;
    if (is_volatile(address) || !address->variable)
        return !is_volatile(address);
    const Storage storage = address->variable->storage;
    return storage == STORAGE_SHARED ||
           (is_behind_pointer && !(storage == STORAGE_PARAMETER && context.scope.is_kernel));
}

static Flow flow_of_plain_access(const Ir *node)
{
    const End end = {.has_plain_load = node->kind == IR_LOAD || node->operation,
                     .has_plain_store = node->kind == IR_STORE};
    return (Flow){.first = end, .last = end};
}

static Flow flow_of_branch(const Ir *node, Context context)
{
    Ir *const *operands = node->operands.items;
    const Flow condition = flow_of(operands[0], context);
    int64_t holds = 0;
    if (has_constant_value(operands[0], &holds))
        return followed_by(condition, flow_of(operands[holds ? 1 : 2], context));
    const Flow otherwise = flow_of(operands[2], context);
    const Ir *test = without_conversions(operands[0]);
    if (selects_lanes(test, context.scope))
        context.selector = test;
    return followed_by(condition, either(flow_of(operands[1], context), otherwise));
}

static Flow flow_of(const Ir *node, Context context)
{
    Flow flow = {0};
    const size_t count = node->operands.count;
    const StepPlace *place = node->step_place;
    if (place && place->is_loop)
        context.has_iteration_step = place->round != 0;
    if (node->kind == IR_LOOP)
        context.loop = node;
    if (node->kind == IR_IF) {
        flow = flow_of_branch(node, context);
    } else {
        for (size_t n = 0; n < count; n++)
            flow = followed_by(flow, flow_of(evaluated_operand(node, n), context));
    }
    if (node->kind == IR_LOOP ? may_repeat(node) : node->effects & EFFECT(LOOP))
        flow = followed_by(
            flow, node->kind == IR_LOOP && context.has_iteration_step ? after_step(flow) : flow);
    if (node->function)
        flow = followed_by(flow, flow_of_function(node->function, context.known));
    if (node->kind == IR_STORE)
        note_assignment(node, context.scope);
    if ((node->kind == IR_LOAD || node->kind == IR_STORE) &&
        may_be_plain_shared(node->operands.items[0], context))
        flow = followed_by(flow, flow_of_plain_access(node));
    if (place && is_volatile(node))
        flow = followed_by(flow, flow_of_access(node, context));
    return place && place->statement ? after_step(flow) : flow;
}

Lockstep find_lockstep(const Function *function, Map *known)
{
    const Context context = {known, .scope = {NEW(Map), true}};
    return function->body ? flow_of(function->body, context).found : (Lockstep){0};
}

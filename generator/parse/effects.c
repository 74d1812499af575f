/* What a marked function does, found by searching the call graph from it. */
#include "parse/call_graph.h"

#include <inttypes.h>

typedef LIST(Function *) Functions;

/* Breadth first, so that following `search.caller` back gives a shortest chain. */
static Functions reachable_from(CallGraph *graph, Function *root)
{
    Functions found = {0};
    root->search.round = ++graph->rounds;
    root->search.caller = NULL;
    PUSH(found, root);
    for (size_t n = 0; n < found.count; n++) {
        Function *caller = found.items[n];
        EACH(call, caller->calls) {
            Function *callee = call->callee;
            if (call->times == 0 || callee->search.round == graph->rounds)
                continue;
            callee->search.round = graph->rounds;
            callee->search.caller = caller;
            callee->search.call = call;
            PUSH(found, callee);
        }
    }
    return found;
}

/* A call that a probe revealed has no place of its own in the user's text. */
static Location place_of_call_to(const Unit *unit, const Function *callee)
{
    const CXSourceLocation where = callee->search.call->where;
    return probe_at(unit, where) ? location_of(unit, callee->search.caller->cursor)
                                 : location_at(unit, where);
}

static Witness chain_to(const Unit *unit, const Function *leaf)
{
    size_t length = 0;
    for (const Function *at = leaf; at->search.caller; at = at->search.caller)
        length++;
    Witness chain = {arena_alloc((length + 1) * sizeof(Step)), length ? length : 1};
    chain.items[0] = (Step){leaf->name, leaf->name, true, true, location_of(unit, leaf->cursor)};
    for (const Function *at = leaf; at->search.caller; at = at->search.caller)
        chain.items[--length] =
            (Step){at->search.caller->name, at->name, at->search.caller->is_named, at->is_named,
                   place_of_call_to(unit, at)};
    return chain;
}

Cost cost_of(Function *function)
{
    /* Recursion has no bound that kgen can see. */
    if (function->search.state == COST_OPEN)
        return (Cost){.arithmetic = 1e6, .recurses = true};
    if (function->search.state == COST_UNKNOWN) {
        function->search.state = COST_OPEN;
        Cost total = function->own_cost;
        EACH(call, function->calls) {
            const Cost callee = cost_of(call->callee);
            total.arithmetic += call->times * callee.arithmetic;
            total.loads += call->times * callee.loads;
            total.stores += call->times * callee.stores;
            total.recurses |= callee.recurses;
        }
        function->search.cost = total;
        function->search.state = COST_KNOWN;
    }
    return function->search.cost;
}

void find_effects(CallGraph *graph, Function *root, Kernel *kernel)
{
    const Functions reachable = reachable_from(graph, root);
    EACH(entry, reachable) {
        const Function *leaf = *entry;
        Effects effects = leaf->tree || leaf->implicit ? 0 : leaf->effects & ~EFFECT(HOST_CODE);
        effects |= is_unchecked_host_code(graph->unit, leaf) ? EFFECT(HOST_CODE) : 0;
        /* The function's own accesses are judged one by one, in elements.c. */
        if (leaf->is_stand_in && leaf->search.caller == root && effects == EFFECT(MEMORY))
            continue;
        for (Effect effect = 0; effects; effect++, effects >>= 1)
            if ((effects & 1) && !has_effect(kernel, effect))
                kernel->effects[effect] = chain_to(graph->unit, leaf);
    }
}

/* Of the printed code, so that comments and layout do not count and macros' values do. */
const char *fingerprint_of(CallGraph *graph, Function *root)
{
    Text code = {0};
    const Functions reachable = reachable_from(graph, root);
    EACH(function, reachable)
        if ((*function)->tree && !(*function)->is_library)
            text_put(&code, printed((*function)->cursor));
    return format("%016" PRIx64, hash_text(text_string(&code)));
}

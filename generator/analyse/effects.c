/* Searches the call graph breadth first, and keeps the first chain of calls that reaches each
 * effect. */
#include "analyse/effects.h"

#include "analyse/call_graph.h"

static void add_calls(CallChain *chain, const Visit *visit)
{
    if (!visit->caller)
        return;
    const Function *caller = visit->caller->function;
    add_calls(chain, visit->caller);
    PUSH(*chain, {caller->name, visit->function->name, caller->is_named, visit->function->is_named,
                  visit->call->span.start});
}

/* Adds the effects of `opaque`, a node in the visited function. If that is NULL, they are the
 * function's own. */
static void add_effects(Kernel *kernel, Effects effects, const Visit *visit, const Ir *opaque)
{
    const Function *function = visit->function;
    for (Effect effect = 0; effect < EFFECT_COUNT; effect++) {
        CallChain *chain = &kernel->effects[effect];
        if (!(effects & 1U << effect) || chain->count)
            continue;
        add_calls(chain, visit);
        if (opaque)
            PUSH(*chain,
                 {function->name, opaque->reason, function->is_named, false, opaque->span.start});
        else if (!chain->count)
            PUSH(*chain, {function->name, function->name, true, true, function->where});
    }
}

/* Under --expt-relaxed-constexpr, nvcc checks nothing inside an unmarked constexpr function. */
static bool is_unchecked(const Visit *visit, const Backend *backend)
{
    while (visit && visit->function->follows_caller)
        visit = visit->caller;
    return backend->drops_host_code && visit && visit->function->is_constexpr;
}

static bool is_host_function(const Function *function)
{
    const bool is_known_to_devices =
        function->kind == FUNCTION_PRIMITIVE && !(function->effects & EFFECT(UNSEEN));
    const bool only_gives_up =
        function->is_library &&
        is_one_of(function->name, "__throw_* __glibcxx_assert* __replacement_assert terminate");
    return !function->follows_caller && !is_known_to_devices && !only_gives_up &&
           function->stays_unmarked && !function->is_constexpr;
}

void find_effects(Function *root, const Backend *backend, Kernel *kernel)
{
    const Visits visits = reachable_from(root);
    add_effects(kernel, root->effects, visits.items[0], NULL);
    EACH(entry, visits) {
        kernel->has_movable_loads |= (*entry)->function->has_movable_loads;
        const Effects dropped = is_unchecked(*entry, backend) ? EFFECT(HOST_CODE) : 0;
        EACH(edge, (*entry)->function->edges) {
            const Ir *node = edge->node;
            if (!edge->is_live)
                continue;
            add_effects(kernel, node->effects & (dropped | ~EFFECT(HOST_CODE)), *entry, node);
            if (node->function)
                add_effects(kernel,
                            node->function->effects |
                                (is_host_function(node->function) ? dropped : 0),
                            &(Visit){node->function, *entry, node}, NULL);
        }
    }
}

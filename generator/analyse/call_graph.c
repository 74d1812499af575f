/* Collects each function's edges, and searches the graph. An edge in a branch whose condition is
 * constant and false is kept, but is not live. */
#include "analyse/call_graph.h"

static size_t searches;

/* An array may hold pointers, and an opaque node may be any kind of branch. */
static bool may_choose(const Ir *node)
{
    return node->kind == IR_IF || node->kind == IR_SWITCH || node->kind == IR_LOOP ||
           (node->kind == IR_DECLARE && node->variable->type.kind == TYPE_ARRAY) ||
           (node->effects & EFFECT(LOOP)) ||
           ((node->effects & EFFECT(MEMORY)) && node->operands.count > 1);
}

static void add_edges(Function *function, const Ir *node, bool is_live)
{
    if (node->function || node->effects)
        PUSH(function->edges, {node, is_live});
    int64_t holds = 0;
    const bool is_settled =
        node->kind == IR_IF && has_constant_value(node->operands.items[0], &holds);
    function->may_choose |= is_live && !is_settled && may_choose(node);
    for (size_t n = 0; n < node->operands.count; n++) {
        const bool is_skipped = is_settled && n == (holds ? 2 : 1);
        add_edges(function, node->operands.items[n], is_live && !is_skipped);
    }
}

/* A primitive, such as a vendor's function, has no edges. Its body only models its accesses. */
void find_edges(Function *function)
{
    if (function->kind == FUNCTION_PRIMITIVE)
        return;
    EACH(parameter, function->parameters)
        if ((*parameter)->default_argument)
            add_edges(function, (*parameter)->default_argument, true);
    add_edges(function, function->body, true);
}

static void visit(Visits *visits, Visit found)
{
    Visit *kept = NEW(Visit);
    *kept = found;
    found.function->last_search = searches;
    PUSH(*visits, kept);
}

Visits reachable_from(Function *root)
{
    Visits visits = {0};
    searches++;
    visit(&visits, (Visit){.function = root});
    for (size_t n = 0; n < visits.count; n++) {
        const Visit *caller = visits.items[n];
        EACH(edge, caller->function->edges) {
            Function *callee = edge->node->function;
            if (edge->is_live && callee && callee->last_search != searches)
                visit(&visits, (Visit){callee, caller, edge->node});
        }
    }
    return visits;
}

bool may_recurse(Function *root)
{
    if (root->recursion == RECURSION_UNKNOWN) {
        root->recursion = RECURSION_POSSIBLE; /* if the search comes back to it */
        bool recurses = false;
        EACH(edge, root->edges)
            recurses |= edge->is_live && edge->node->function && may_recurse(edge->node->function);
        root->recursion = recurses ? RECURSION_POSSIBLE : RECURSION_NONE;
    }
    return root->recursion == RECURSION_POSSIBLE;
}

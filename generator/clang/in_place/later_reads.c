#include "clang/in_place/later_reads.h"

#include "clang/in_place/uses.h"
#include "clang/operators.h"

typedef struct {
    const HostFunction *function;
    CXCursor variable;
    const Nest *source; /* NULL: each nest that is sure to have the variable private */
    bool at_switch, at_jump, at_goto, is_ever_stale;
    const Node *read;
} Flow;

static bool flow_through(Flow *flow, const Node *node, bool is_stale);

static bool is_surely_private(const Nest *nest, CXCursor variable)
{
    const Capture *capture = capture_of(nest, variable);
    return level_counted_by(nest, variable) || (capture && capture->outer.passing == PASSED_NOT);
}

static bool names_variable(const Flow *flow, const Node *node)
{
    const CXCursor named = variable_named(node);
    return !is_null(named) && is_same_entity(named, flow->variable);
}

static bool flow_in_order(Flow *flow, const Node *node, bool is_stale)
{
    EACH(child, node->children)
        is_stale = flow_through(flow, *child, is_stale);
    return is_stale;
}

/* Each child from the nth may or may not run. */
static bool flow_perhaps(Flow *flow, const Node *node, size_t n, bool is_stale)
{
    for (; n < node->children.count; n++)
        is_stale |= flow_through(flow, node->children.items[n], is_stale);
    return is_stale;
}

static const char *token_before(const Flow *flow, const Node *node)
{
    const Unit *unit = flow->function->files->unit;
    return token_text(&unit->source,
                      token_from(&unit->source, span_of(unit, node->cursor).start) - 1);
}

static bool flow_in_loop(Flow *flow, const Node *loop, bool is_stale)
{
    enum { CHILDREN_OF_FULL_LOOP = 4 };
    const Node *first = loop->children.items[0];
    const bool has_start =
        loop->kind == CXCursor_ForStmt &&
        (loop->children.count == CHILDREN_OF_FULL_LOOP || equal(token_before(flow, first), "("));
    if (has_start)
        is_stale = flow_through(flow, first, is_stale);
    const bool outer_jump = flow->at_jump;
    flow->at_jump = false;
    if (!is_stale && (flow_perhaps(flow, loop, has_start, false) || flow->at_jump))
        is_stale = true;
    if (is_stale)
        flow_perhaps(flow, loop, has_start, true);
    flow->at_jump = outer_jump;
    return is_stale;
}

static bool flow_in_for(Flow *flow, const Node *loop, bool is_stale)
{
    const Node *body = last_child(loop);
    const Nest *nest = NULL;
    for (; body && !(nest = nest_around(flow->function, body)); body = last_child(body))
        if (body->kind != CXCursor_ForStmt && body->kind != CXCursor_CompoundStmt)
            break;
    if (!nest || nest->levels.items[0].node != loop)
        return flow_in_loop(flow, loop, is_stale);
    const bool is_private = is_surely_private(nest, flow->variable);
    const Level *outermost = nest->levels.items;
    if (!is_private)
        is_stale = flow_in_loop(flow, loop, is_stale);
    else
        is_stale = flow_through(flow, outermost->counted.condition,
                                outermost->start ? flow_through(flow, outermost->start, is_stale)
                                                 : is_stale);
    is_stale |= flow->source ? nest == flow->source : is_private;
    flow->is_ever_stale |= is_stale;
    return is_stale;
}

static bool flow_in_if(Flow *flow, const Node *node, bool is_stale)
{
    Node *const *children = node->children.items;
    is_stale = flow_through(flow, children[0], is_stale);
    if (node->children.count != 3 || !equal(token_before(flow, children[2]), "else"))
        return flow_perhaps(flow, node, 1, is_stale);
    const bool after_first = flow_through(flow, children[1], is_stale);
    return flow_through(flow, children[2], is_stale) || after_first;
}

static bool flow_in_switch(Flow *flow, const Node *node, bool is_stale)
{
    const bool outer = flow->at_switch;
    flow->at_switch = is_stale;
    is_stale = flow_perhaps(flow, node, 0, is_stale);
    flow->at_switch = outer;
    return is_stale || flow->at_jump;
}

static bool flow_in_operator(Flow *flow, const Node *node, bool is_stale)
{
    const char *spelling = binary_operator_of(flow->function->files->unit, node);
    if (!spelling || !is_one_of(spelling, "= ,"))
        return flow_perhaps(flow, node, 0, is_stale);
    is_stale = flow_in_order(flow, node, is_stale);
    return is_stale && !(*spelling == '=' &&
                         names_variable(flow, without_parentheses(node->children.items[0])));
}

static bool flow_through(Flow *flow, const Node *node, bool is_stale)
{
    if (is_stale && !flow->read && names_variable(flow, node) &&
        use_of(flow->function->files->unit, node, flow->function->is_c).reads)
        flow->read = node;
    switch (node->kind) {
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_ParenExpr:
        return flow_in_order(flow, node, is_stale);
    case CXCursor_VarDecl:
        return flow_in_order(flow, node, is_stale) && !is_same_entity(node->cursor, flow->variable);
    case CXCursor_BinaryOperator:
        return flow_in_operator(flow, node, is_stale);
    case CXCursor_IfStmt:
        return flow_in_if(flow, node, is_stale);
    case CXCursor_ForStmt:
        return flow_in_for(flow, node, is_stale);
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CXXForRangeStmt:
        return flow_in_loop(flow, node, is_stale);
    case CXCursor_SwitchStmt:
        return flow_in_switch(flow, node, is_stale);
    case CXCursor_CaseStmt:
    case CXCursor_DefaultStmt:
        return flow_in_order(flow, node, is_stale || flow->at_switch);
    case CXCursor_LabelStmt:
        return flow_in_order(flow, node, is_stale || flow->at_goto);
    case CXCursor_CXXCatchStmt:
        return flow_in_order(flow, node, flow->is_ever_stale);
    case CXCursor_BreakStmt:
    case CXCursor_ContinueStmt:
        flow->at_jump |= is_stale;
        return false;
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt:
        flow->at_goto |= flow_perhaps(flow, node, 0, is_stale);
        return false;
    case CXCursor_ReturnStmt:
        flow_perhaps(flow, node, 0, is_stale);
        return false;
    default:
        return is_implicit(node) ? flow_in_order(flow, node, is_stale)
                                 : flow_perhaps(flow, node, 0, is_stale);
    }
}

const Node *find_later_read(HostFunction *function, const Nest *nest, CXCursor variable)
{
    /* One pass serves all the nests in which it is surely private. */
    const bool is_common = is_surely_private(nest, variable);
    Flow *flow = is_common ? cursor_map_get(&function->later_reads, variable) : NULL;
    if (flow)
        return NULL;
    flow = NEW(Flow);
    *flow = (Flow){function, variable, .source = is_common ? NULL : nest};
    if (is_common)
        cursor_map_put(&function->later_reads, variable, flow);
    flow_through(flow, last_child(function->tree), false);
    if (flow->at_goto)
        flow_through(flow, last_child(function->tree), false);
    return flow->read;
}

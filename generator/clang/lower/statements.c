#include "clang/lower/statements.h"

#include "clang/lower/assembly.h"
#include "clang/lower/blind_spots.h"
#include "clang/lower/expressions.h"
#include "clang/lower/loops.h"

/* The value of a statement expression is that of its last statement. */
static Ir *lower_children(Lowering *lowering, const Node *node, IrKind kind)
{
    Irs steps = {0};
    const bool has_value = node->parent && node->parent->kind == CXCursor_StmtExpr;
    EACH(child, node->children) {
        const Lowered step = lower(lowering, *child);
        PUSH(steps, has_value && *child == last_child(node) ? value_of(step) : step.ir);
    }
    return steps.count == 1 && kind == IR_SEQUENCE ? steps.items[0] : new_sequence(kind, steps);
}

static bool holds_label(const Node *node)
{
    EACH(child, node->children)
        if (holds_label(*child))
            return true;
    return node->kind == CXCursor_LabelStmt || node->kind == CXCursor_CaseStmt ||
           node->kind == CXCursor_DefaultStmt;
}

static bool is_condition(const Node *node)
{
    return clang_isExpression(node->kind) && type_of(node->cursor).kind == CXType_Bool;
}

static Ir *lower_branch(Lowering *lowering, const Node *branch, bool is_dead)
{
    const bool was_dead = lowering->is_dead;
    lowering->is_dead |= is_dead;
    Ir *lowered = branch ? lower(lowering, branch).ir : new_nothing();
    lowering->is_dead = was_dead;
    return lowered;
}

/* The children are the condition's variable and an init-statement, if there are such; then the
 * condition, and one or two branches. */
static Ir *lower_if(Lowering *lowering, const Node *node)
{
    Node *const *children = node->children.items;
    const size_t count = node->children.count;
    size_t at = 0;
    while (at < count && (count - at > 3 || !is_condition(children[at])))
        at++;
    if (at + 2 > count ||
        (count - at == 3 && is_condition(children[at + 1]) && has_if_with_init(lowering)))
        return lower_unknown(lowering, node, NOT_FOLLOWED, "an 'if' with an init-statement").ir;
    Irs steps = {0};
    for (size_t n = at; n-- > 0;)
        PUSH(steps, lower(lowering, children[n]).ir);
    const Node *branches[] = {children[at + 1], at + 2 < count ? children[at + 2] : NULL};
    Ir *condition = lower_value(lowering, children[at]);
    long long holds = 0;
    const bool is_constant = evaluate_integer(children[at]->cursor, &holds);
    const Node *untaken = branches[holds != 0];
    const bool has_label = is_constant && untaken && holds_label(untaken);
    const bool is_settled = is_constant && !has_label && at == 0;
    if (is_settled || has_label) {
        Ir *value = has_label ? new_opaque(BOOL_TYPE, 0, "a branch with a label")
                              : new_constant(BOOL_TYPE, holds != 0);
        condition = preceded_by(condition, as_value(value)).ir;
    }
    Ir *first = lower_branch(lowering, branches[0], is_settled && !holds);
    Ir *second = lower_branch(lowering, branches[1], is_settled && holds);
    PUSH(steps, new_node(IR_IF, VOID_TYPE, condition, first, second));
    return at ? new_sequence(IR_SCOPE, steps) : steps.items[0];
}

/* Only the cases that stand directly in the switch's block. */
static void add_to_switch(Lowering *lowering, Ir *choice, const Node *node)
{
    long long value = 0;
    const bool is_case = node->kind == CXCursor_CaseStmt && node->children.count == 2 &&
                         evaluate_integer(node->children.items[0]->cursor, &value);
    if (!is_case && (node->kind != CXCursor_DefaultStmt || !node->children.count)) {
        Ir *statement = lower(lowering, node).ir;
        PUSH(choice->operands, statement);
        return;
    }
    Ir *label = new_node(is_case ? IR_CASE : IR_DEFAULT, VOID_TYPE, NULL, NULL, NULL);
    label->number = value;
    /* Its constant never runs, but the functions in it are named here all the same. */
    if (is_case && !is_null(first_function_in(node->children.items[0])))
        PUSH(label->operands, lower(lowering, node->children.items[0]).ir);
    PUSH(choice->operands, label);
    add_to_switch(lowering, choice, last_child(node));
}

static Ir *lower_switch(Lowering *lowering, const Node *node)
{
    const Node *body = last_child(node);
    if (node->children.count != 2 || body->kind != CXCursor_CompoundStmt)
        return lower_unknown(lowering, node, NOT_FOLLOWED,
                             "a 'switch' that declares a variable or has no block")
            .ir;
    Ir *choice =
        new_node(IR_SWITCH, VOID_TYPE, lower_value(lowering, node->children.items[0]), NULL, NULL);
    EACH(child, body->children)
        add_to_switch(lowering, choice, *child);
    return choice;
}

static Ir *lower_return(Lowering *lowering, const Node *node)
{
    const CXType result = clang_getResultType(type_of(lowering->definition->cursor));
    Ir *value = node->children.count
                    ? initial_value(lowering, result, lower(lowering, last_child(node)))
                    : NULL;
    return new_node(IR_RETURN, VOID_TYPE, value, NULL, NULL);
}

Ir *lower_statement(Lowering *lowering, const Node *node)
{
    lowering->may_hide_statements |= may_hide_statement(node->kind);
    switch (node->kind) {
    case CXCursor_CompoundStmt:
        return lower_children(lowering, node, IR_SCOPE);
    case CXCursor_DeclStmt:
    case CXCursor_NullStmt:
        return lower_children(lowering, node, IR_SEQUENCE);
    case CXCursor_IfStmt:
        return lower_if(lowering, node);
    case CXCursor_SwitchStmt:
        return lower_switch(lowering, node);
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CXXForRangeStmt:
        return lower_loop(lowering, node);
    case CXCursor_BreakStmt:
        return new_node(IR_BREAK, VOID_TYPE, NULL, NULL, NULL);
    case CXCursor_ContinueStmt:
        return new_node(IR_CONTINUE, VOID_TYPE, NULL, NULL, NULL);
    case CXCursor_ReturnStmt:
        return lower_return(lowering, node);
    case CXCursor_GotoStmt:
    case CXCursor_IndirectGotoStmt: {
        Ir *jump = lower_unknown(lowering, node, NOT_FOLLOWED | EFFECT(LOOP), "a 'goto'").ir;
        jump->is_jump = true;
        return jump;
    }
    case CXCursor_GCCAsmStmt:
        return lower_assembly(lowering, node);
    case CXCursor_UnexposedStmt: /* one with attributes, such as `#pragma unroll` */
        if (node->children.count == 1)
            return lower_children(lowering, node, IR_SEQUENCE);
        break;
    default:
        break;
    }
    return lower_unknown(lowering, node, NOT_FOLLOWED,
                         format("a %s", take_string(clang_getCursorKindSpelling(node->kind))))
        .ir;
}

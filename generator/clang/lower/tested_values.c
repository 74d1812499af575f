#include "clang/lower/tested_values.h"

#include "clang/operators.h"

/* Its size in bytes; 0 unless it is an integer or an enumeration other than bool. */
static int64_t integer_size(const Node *node)
{
    if (!clang_isExpression(node->kind))
        return 0;
    const Type type = ir_type_of(type_of(node->cursor));
    return type.kind == TYPE_SIGNED || type.kind == TYPE_UNSIGNED ? type.size : 0;
}

static bool is_operator(const Unit *unit, const Node *node, const char *spellings)
{
    if (node->kind != CXCursor_BinaryOperator || node->children.count != 2)
        return false;
    const char *spelling = binary_operator_of(unit, node);
    return spelling && is_one_of(spelling, spellings);
}

static bool is_cut(const Unit *unit, const Node *node)
{
    if (is_implicit(node) || (is_cast(node->kind) && node->children.count))
        return integer_size(node) == 1 && integer_size(last_child(node)) > 1;
    return is_operator(unit, node, "& % bitand");
}

/* A test for zero is as harmless as `!value`: it makes no switch by itself. */
static bool is_equality_operand(const Unit *unit, const Node *node)
{
    const Node *test = node->parent;
    if (!is_operator(unit, test, "== != not_eq"))
        return false;
    const Node *other = test->children.items[test->children.items[0] == node];
    long long constant = 0;
    return !evaluate_integer(other->cursor, &constant) || constant != 0;
}

/* In `switch (int k = value)`, the condition `k` is not written out, so the initialiser counts. */
static bool is_switched(const Node *node)
{
    const Node *parent = node->parent;
    if (parent->kind == CXCursor_VarDecl)
        return parent->parent && parent->parent->kind == CXCursor_SwitchStmt &&
               node == last_child(parent);
    if (parent->kind != CXCursor_SwitchStmt || parent->children.count < 2)
        return false;
    EACH(child, parent->children)
        if ((*child)->kind == CXCursor_VarDecl)
            return false;
    return node == parent->children.items[parent->children.count - 2];
}

/* Whether the span is the value's own text. One that starts or ends in a macro call has been
 * widened to the whole call, which may hold more than the value. */
static bool is_own_text(const Unit *unit, const Node *value, Span span)
{
    const Source *source = &unit->source;
    const size_t first = token_from(source, span.start);
    /* A range-based `for` converts each element at its colon. */
    if (span.start >= span.end || equal(token_text(source, first), ":"))
        return false;
    const bool starts_in_macro = macro_call_at(unit, span.start);
    const bool ends_in_macro = macro_call_at(unit, span.end - 1);
    if (!starts_in_macro && !ends_in_macro)
        return true;
    const Node *parent = value->parent;
    if (parent->kind == CXCursor_CallExpr || parent->kind == CXCursor_InitListExpr)
        return false;
    const Span outer = span_of(unit, parent->cursor);
    const char *before = token_text(source, first - 1);
    const char *after = token_text(source, token_from(source, span.end));
    const bool is_assigned = is_one_of(before, "= return");
    const bool starts_here = outer.start < span.start && (is_assigned || equal(before, "("));
    const bool ends_here = is_one_of(after, "; , )") && (is_assigned || outer.end > span.end);
    return (!starts_in_macro || starts_here) && (!ends_in_macro || ends_here);
}

void note_tested_value(Lowering *lowering, const Node *node, Lowered lowered)
{
    const Unit *unit = lowering->table->unit;
    Function *function = lowering->definition->function;
    if (!unit->options->backend->is_gpu || function->is_library || !node->parent ||
        !integer_size(node) || stripped(node)->kind == CXCursor_InitListExpr)
        return;
    const bool is_compared = is_switched(node) || is_equality_operand(unit, node);
    long long constant = 0;
    if ((!is_compared && !is_cut(unit, node)) || !is_in_input(unit, node->cursor) ||
        evaluate_integer(node->cursor, &constant))
        return;
    while (node->parent && (is_implicit(node->parent) || node->parent->kind == CXCursor_ParenExpr))
        node = node->parent;
    const Span span = span_of(unit, node->cursor);
    if (!node->parent || !is_own_text(unit, node, span))
        return;
    /* value_of() would change the place, which the caller still needs. */
    const Ir *value = lowered.is_place ? new_load(lowered.type, lowered.ir) : lowered.ir;
    PUSH(function->tested_values,
         {.value = value, .start = span.start, .end = span.end, .is_compared = is_compared});
}

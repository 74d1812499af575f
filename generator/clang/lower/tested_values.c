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

static bool has_byte(const Node *node)
{
    EACH(child, node->children)
        if (has_byte(*child))
            return true;
    return integer_size(node) == 1;
}

/* The variable of a statement such as `switch (int k = value)`, or NULL. */
static const Node *declared_by(const Node *statement)
{
    EACH(child, statement->children)
        if ((*child)->kind == CXCursor_VarDecl)
            return *child;
    return NULL;
}

static bool is_switched(const Node *node)
{
    const Node *choice = node->parent;
    return choice->kind == CXCursor_SwitchStmt && choice->children.count > 1 &&
           node == choice->children.items[choice->children.count - 2] && integer_size(node);
}

static bool is_loop(const Node *node)
{
    return node->kind == CXCursor_ForStmt || node->kind == CXCursor_WhileStmt ||
           node->kind == CXCursor_DoStmt;
}

/* A loop's own condition, or that of an `if` inside one, which may break out of it. */
static bool may_end_loop(const Node *node)
{
    const Node *statement = node->parent;
    if (!clang_isExpression(node->kind) ||
        (!is_loop(statement) && statement->kind != CXCursor_IfStmt) ||
        type_of(node->cursor).kind != CXType_Bool || declared_by(statement))
        return false;
    if (is_loop(statement))
        return (node == last_child(statement)) == (statement->kind == CXCursor_DoStmt);
    const Node *around = statement;
    while (around && !is_loop(around))
        around = around->parent;
    return around && node == statement->children.items[0];
}

/* A test for zero is as harmless as `!value`: it makes no switch by itself. */
static bool is_equality_operand(const Unit *unit, const Node *node)
{
    const Node *test = node->parent;
    if (test->kind != CXCursor_BinaryOperator || test->children.count != 2 ||
        type_of(test->cursor).kind != CXType_Bool || !integer_size(node))
        return false;
    const char *spelling = binary_operator_of(unit, test);
    const Node *other = test->children.items[test->children.items[0] == node];
    long long constant = 0;
    return spelling && is_one_of(spelling, "== != not_eq") &&
           (!evaluate_integer(other->cursor, &constant) || constant != 0);
}

/* Whether the span is the value's own text, in every configuration. One that starts or ends in a
 * macro call has been widened to the whole call, which may hold more than the value. */
static bool is_own_text(const Unit *unit, const Node *value, Span span)
{
    const Source *source = &unit->source;
    const size_t first = token_from(source, span.start);
    const size_t next = token_from(source, span.end);
    for (size_t n = first; n < next; n++)
        if (source->tokens.items[n].is_in_directive)
            return false;
    if (!macro_call_at(unit, span.start) && !macro_call_at(unit, span.end - 1))
        return first < next;
    return clang_isStatement(value->parent->kind) &&
           span_of(unit, value->parent->cursor).start < span.start &&
           is_one_of(token_text(source, first - 1), "( ;") &&
           is_one_of(token_text(source, next), ") ;");
}

/* The condition of `switch (int k = value)` is not written out, so the edit adds it at the end. */
static bool place_after_declaration(const Unit *unit, const Node *variable, TestedValue *tested)
{
    const Source *source = &unit->source;
    const Span span = span_of(unit, variable->cursor);
    tested->start = tested->end = span.end;
    tested->declared = name_of(variable->cursor);
    return equal(token_text(source, token_from(source, span.start) - 1), "(") &&
           is_own_text(unit, variable, span);
}

static bool place(const Unit *unit, const Node *node, TestedValue *tested)
{
    if (is_switched(node) && declared_by(node->parent))
        return place_after_declaration(unit, declared_by(node->parent), tested);
    const Span span = span_of(unit, node->cursor);
    tested->start = span.start;
    tested->end = span.end;
    return is_own_text(unit, node, span);
}

void note_tested_value(Lowering *lowering, const Node *node, Lowered lowered)
{
    const Unit *unit = lowering->table->unit;
    Function *function = lowering->definition->function;
    if (!unit->options->backend->is_gpu || function->is_library || !node->parent)
        return;
    TestedValue tested = {.ends_loop = may_end_loop(node) && has_byte(node)};
    long long constant = 0;
    if ((!tested.ends_loop && !is_switched(node) && !is_equality_operand(unit, node)) ||
        !is_in_input(unit, node->cursor) || evaluate_integer(node->cursor, &constant) ||
        !place(unit, node, &tested))
        return;
    const CXCursor named = clang_getCursorReferenced(stripped(node)->cursor);
    tested.is_bit_field = clang_Cursor_isBitField(named) && is_integer(type_of(named));
    /* value_of() would change the place, which the caller still needs. */
    tested.value = lowered.is_place ? new_load(lowered.type, lowered.ir) : lowered.ir;
    PUSH(function->tested_values, tested);
}

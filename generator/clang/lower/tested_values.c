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

const Node *declared_by(const Node *statement)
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

/* A test for zero is as harmless as `!value`: it makes no switch by itself. An older libclang
 * may not know the operator in a macro. */
static bool is_equality_operand(const Unit *unit, const Node *node)
{
    const Node *test = node->parent;
    if (test->kind != CXCursor_BinaryOperator || test->children.count != 2 ||
        type_of(test->cursor).kind != CXType_Bool || !integer_size(node))
        return false;
    const char *spelling = binary_operator_of(unit, test);
    const Node *other = test->children.items[test->children.items[0] == node];
    long long constant = 0;
    return (!spelling || is_one_of(spelling, "== != not_eq")) &&
           (!evaluate_integer(other->cursor, &constant) || constant != 0);
}

void note_tested_value(Lowering *lowering, const Node *node, Lowered lowered)
{
    const Unit *unit = lowering->table->unit;
    Function *function = lowering->definition->function;
    if (!unit->options->backend->is_gpu || function->is_library || !node->parent)
        return;
    long long constant = 0;
    if ((!(may_end_loop(node) && has_byte(node)) && !is_switched(node) &&
         !is_equality_operand(unit, node)) ||
        evaluate_integer(node->cursor, &constant))
        return;
    /* value_of() would change the place, which the caller still needs. */
    PUSH(function->tested_values,
         {.value = lowered.is_place ? new_load(lowered.type, lowered.ir) : lowered.ir});
    PUSH(lowering->definition->tested, node);
}

#include "clang/c/own_bool.h"

#include "clang/c/types.h"

static bool is_bool(const Node *node)
{
    return type_of(node->cursor).kind == CXType_Bool;
}

/* Whether the node depends on the size of a bool: by sizeof, or in memory that C code may share. */
static bool shows_size(const Unit *unit, const Node *node)
{
    CXType type = type_of(node->cursor);
    if (node->kind == CXCursor_UnaryExpr)
        return strings_contain(with_macros(unit, tokens_of(unit, node->cursor)), "bool") ||
               (node->children.count && is_bool(last_child(node)) &&
                stripped(last_child(node))->kind == CXCursor_DeclRefExpr);
    if (is_bool(node))
        return node->kind == CXCursor_FieldDecl ||
               (node->kind == CXCursor_VarDecl && !node->parent);
    if (node->kind != CXCursor_VarDecl && node->kind != CXCursor_ParmDecl &&
        node->kind != CXCursor_FieldDecl && !is_cast(node->kind))
        return false;
    while (type.kind == CXType_Pointer || is_array(type))
        type = clang_getCanonicalType(is_array(type) ? innermost_element(type) : pointee_of(type));
    return type.kind == CXType_Bool;
}

/* Whether the node stores a number as a bool, and does not only test it. */
static bool keeps_number_as_bool(const Unit *unit, const Node *node)
{
    long long value = 0;
    if (node->kind == CXCursor_CompoundAssignOperator)
        return is_bool(node) && !is_bool(stripped(last_child(node)));
    if (!is_implicit(node) || !is_bool(node) || is_bool(stripped(node)) ||
        (evaluate_integer(stripped(node)->cursor, &value) && value == (value & 1)))
        return false;
    const Node *user = node->parent;
    return user->kind == CXCursor_VarDecl || user->kind == CXCursor_ReturnStmt ||
           user->kind == CXCursor_CallExpr || is_cast(user->kind) ||
           is_one_of(binary_spelling(unit, user), "= ?");
}

static bool reads_bool_as_number(const Node *node)
{
    const Node *value = stripped(node);
    return is_implicit(node) && !is_bool(node) && is_bool(value) &&
           (value->kind == CXCursor_DeclRefExpr || value->kind == CXCursor_CallExpr ||
            value->kind == CXCursor_ConditionalOperator || is_cast(value->kind));
}

void check_own_bool(const Unit *unit, Nodes nodes, Location definition)
{
    const Node *sized = NULL;
    const Node *kept = NULL;
    bool is_read = false;
    EACH(node, nodes) {
        sized = !sized && shows_size(unit, *node) ? *node : sized;
        kept = !kept && keeps_number_as_bool(unit, *node) ? *node : kept;
        is_read |= reads_bool_as_number(*node);
    }
    if (!sized && !(kept && is_read))
        return;
    error_at(definition, "a kernel uses 'bool', which this defines for C but not for C++");
    note_at(location_of(unit, (sized ? sized : kept)->cursor), "%s",
            sized ? "its size matters here" : "C++ would turn this number into 0 or 1");
    note_at(definition, "kgen compiles C as C++: include <stdbool.h> instead, or rename the type");
}

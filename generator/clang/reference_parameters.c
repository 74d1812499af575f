#include "clang/reference_parameters.h"

enum { LARGEST_COPIED_BYTES = 32 };

static bool is_in_constant(const Node *node)
{
    for (; clang_isExpression(node->kind); node = node->parent) {
        CXEvalResult value = clang_Cursor_Evaluate(node->cursor);
        const bool is_constant = value && clang_EvalResult_getKind(value) != CXEval_UnExposed;
        clang_EvalResult_dispose(value);
        if (is_constant)
            return true;
    }
    return node->kind == CXCursor_VarDecl && is_constexpr(node->cursor);
}

static bool has_constant_use(const Node *node, CXCursor parameter)
{
    if (node->kind == CXCursor_DeclRefExpr &&
        clang_equalCursors(clang_getCursorReferenced(node->cursor), parameter))
        return is_in_constant(node);
    EACH(child, node->children)
        if (has_constant_use(*child, parameter))
            return true;
    return false;
}

static bool has_decltype(const Unit *unit, const Node *tree)
{
    EACH(child, tree->children)
        if (clang_isStatement((*child)->kind))
            return strings_contain(with_macros(unit, tokens_of(unit, (*child)->cursor)),
                                   "decltype");
    return false;
}

Strings reference_parameters(const Unit *unit, CXCursor function)
{
    Strings names = {0};
    const Node *tree = NULL;
    for (unsigned n = 0; (int)n < clang_Cursor_getNumArguments(function); n++) {
        const CXCursor parameter = clang_Cursor_getArgument(function, n);
        const CXType type = clang_getCanonicalType(type_of(parameter));
        const bool is_large =
            type.kind == CXType_Record && clang_Type_getSizeOf(type) > LARGEST_COPIED_BYTES;
        if (!is_large && !is_grid_constant(parameter))
            continue;
        tree = tree ? tree : tree_of(function);
        /* Through decltype, a reference could only show if the argument changed. */
        if (!has_constant_use(tree, parameter) &&
            (is_grid_constant(parameter) || !has_decltype(unit, tree)))
            PUSH(names, name_of(parameter));
    }
    return names;
}

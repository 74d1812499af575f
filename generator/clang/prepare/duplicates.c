#include "clang/prepare/duplicates.h"

#include "clang/operators.h"

static const Node *static_variable_in(const Node *node)
{
    if (node->kind == CXCursor_VarDecl &&
        clang_Cursor_getStorageClass(node->cursor) == CX_SC_Static &&
        !clang_isConstQualifiedType(type_of(node->cursor)))
        return node;
    const Node *found = NULL;
    for (size_t n = 0; n < node->children.count && !found; n++)
        found = static_variable_in(node->children.items[n]);
    return found;
}

static bool is_duplicated(const Items *items, CXCursor named)
{
    const ItemList *declaring = map_get(&items->by_name, name_of(named));
    return declaring && clang_getCursorLinkage(named) == CXLinkage_Internal &&
           declaring->items[0]->is_on_host && declaring->items[0]->is_on_device &&
           !shares_variable(declaring->items[0]);
}

static const Node *compared_duplicate_in(const Items *items, const Node *node)
{
    const char *spelling =
        node->kind == CXCursor_BinaryOperator && is_pointer_like(type_of(last_child(node)->cursor))
            ? binary_operator_of(items->files->unit, node)
            : NULL;
    const Node *found = NULL;
    for (size_t n = 0; n < node->children.count && !found; n++) {
        const Node *operand = stripped(node->children.items[n]);
        const bool is_address = operand->kind == CXCursor_UnaryOperator ||
                                is_array(type_of(operand->cursor)) ||
                                is_function(clang_getCursorReferenced(operand->cursor));
        operand = operand->kind == CXCursor_UnaryOperator ? stripped(last_child(operand)) : operand;
        found = spelling && is_one_of(spelling, "== !=") && is_address &&
                        operand->kind == CXCursor_DeclRefExpr &&
                        is_duplicated(items, clang_getCursorReferenced(operand->cursor))
                    ? operand
                    : compared_duplicate_in(items, node->children.items[n]);
    }
    return found;
}

static Reason comparison_in(const Items *items, const Node *code)
{
    const Node *compared = compared_duplicate_in(items, code);
    return compared ? (Reason){"device code compares this address, and host code uses it too",
                               location_of(items->files->unit, compared->cursor)}
                    : (Reason){0};
}

static Reason unsafe_duplicate_in(const Items *items, const Item *item, CXCursor function)
{
    const Node *tree = tree_of(function);
    const Node *variable =
        item->is_on_host && !body_left_to_device(items, item).end ? static_variable_in(tree) : NULL;
    return variable ? (Reason){"host code and device code share this static variable",
                               location_of(items->files->unit, variable->cursor)}
                    : comparison_in(items, tree);
}

static Reason fixed_definition(const Items *items)
{
    const Unit *unit = items->files->unit;
    const Cursors all = children_of(clang_getTranslationUnitCursor(unit->parsed.tu));
    EACH(cursor, all)
        if (is_definition(*cursor) && clang_getCursorLinkage(*cursor) == CXLinkage_External &&
            !clang_Cursor_isFunctionInlined(*cursor) && !file_holding(items->files, *cursor))
            return (Reason){"this definition is in a header that kgen cannot edit",
                            location_of(unit, *cursor)};
    return (Reason){0};
}

Reason first_unsafe_duplicate(const Items *items, HostFunctions functions)
{
    Reason found = fixed_definition(items);
    EACH(item, items->all)
        EACH(cursor, item->cursors)
            if (!found.text && item->is_on_device && cursor->kind == CXCursor_FunctionDecl)
                found = unsafe_duplicate_in(items, item, *cursor);
    EACH(function, functions)
        EACH(nest, function->nests)
            found = found.text ? found : comparison_in(items, nest->body);
    return found;
}

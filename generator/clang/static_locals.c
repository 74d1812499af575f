#include "clang/static_locals.h"

#include "clang/operators.h"

/* Whether the subtree names the variable; or any parameter, if `variable` is null. */
static bool refers_to(const Node *node, CXCursor variable)
{
    EACH(child, node->children)
        if (refers_to(*child, variable))
            return true;
    if (node->kind != CXCursor_DeclRefExpr)
        return false;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    return is_null(variable) ? named.kind == CXCursor_ParmDecl : is_same_entity(named, variable);
}

static bool gives_writable_address(CXCursor function)
{
    const CXType result = clang_getCanonicalType(clang_getCursorResultType(function));
    return (is_pointer_like(result) || is_reference(result)) &&
           !clang_isConstQualifiedType(pointee_of(result));
}

/* Whether a caller decides what it holds. A table that fills itself is the same on both sides. */
static bool can_be_set(const Unit *unit, CXCursor function, const Node *node, CXCursor variable)
{
    if (node->kind == CXCursor_ReturnStmt && gives_writable_address(function) &&
        refers_to(node, variable))
        return true;
    const char *spelling = node->kind == CXCursor_BinaryOperator ? binary_operator_of(unit, node)
                           : node->kind == CXCursor_CallExpr     ? name_of(node->cursor)
                                                                 : NULL;
    if ((node->kind == CXCursor_CompoundAssignOperator ||
         (spelling && is_one_of(spelling, "= operator="))) &&
        refers_to(node->children.items[0], variable) &&
        refers_to(last_child(node), clang_getNullCursor()))
        return true;
    EACH(child, node->children)
        if (can_be_set(unit, function, *child, variable))
            return true;
    return false;
}

static bool is_kernel(const Module *module, const Function *function)
{
    EACH(kernel, module->kernels)
        if (kernel->bodies.items[0].function == function)
            return true;
    return false;
}

void check_static_locals(const ModuleReader *reader)
{
    const FunctionTable *table = reader->functions;
    EACH(variable, table->variables) {
        const Variable *local = cursor_map_get(&table->globals, *variable);
        if (local->home != HOME_FUNCTION)
            continue;
        const CXCursor owner = clang_getCursorSemanticParent(*variable);
        const Definition *definition = cursor_map_get(&table->by_cursor[IMPLICIT_NONE], owner);
        if (!definition || !definition->tree || definition->function->is_device_only ||
            definition->function->follows_caller || is_kernel_entry(owner) ||
            is_kernel(reader->module, definition->function) ||
            !can_be_set(reader->unit, owner, definition->tree, *variable))
            continue;
        error_at(local->where,
                 "callers of '%s' can set the static variable '%s', but the host and a device "
                 "would each have their own",
                 definition->function->name, local->name);
        note_at(local->where,
                "if it never changes, make it const; or make it a global under '#pragma kgen "
                "symbol'; or, if only kernels call the function, mark the function __device__");
    }
}

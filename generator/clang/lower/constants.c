#include "clang/lower/constants.h"

static bool is_arithmetic(CXType type)
{
    return is_integer(type) || is_floating(type) || type.kind == CXType_Enum;
}

static bool is_value(const Node *node)
{
    const CXType type = type_of(node->cursor);
    return is_arithmetic(type) && !clang_isConstQualifiedType(type);
}

static bool is_constant_value(const Node *node)
{
    CXEvalResult result = clang_Cursor_Evaluate(node->cursor);
    const CXEvalResultKind kind = result ? clang_EvalResult_getKind(result) : CXEval_UnExposed;
    clang_EvalResult_dispose(result);
    return kind == CXEval_Int || kind == CXEval_Float;
}

/* Braces are shown without their conversions, so an item in them counts as folded. */
static bool needs_storage(CXCursor variable, const Node *name)
{
    const CXType type = type_of(variable);
    if (!clang_isConstQualifiedType(type))
        return !is_reference(type);
    const Node *around = name->parent;
    while (around &&
           (around->kind == CXCursor_ParenExpr || around->kind == CXCursor_ConditionalOperator ||
            (is_implicit(around) && !is_value(around))))
        around = around->parent;
    if (!around || around->kind == CXCursor_InitListExpr ||
        type_of(around->cursor).kind == CXType_Void)
        return around && around->kind == CXCursor_CallExpr;
    if (is_arithmetic(type))
        return !is_implicit(around);
    if (!is_array(type) && (!fields_of(type).count ||
                            clang_getCursorReferenced(around->cursor).kind == CXCursor_Constructor))
        return false;
    while (around->parent && clang_isExpression(around->parent->kind) && !is_value(around) &&
           around->parent->kind != CXCursor_ConditionalOperator)
        around = around->parent;
    return !is_constant_value(around);
}

static bool can_mark(const Unit *unit, CXCursor variable)
{
    const CXType type = type_of(variable);
    const Source *source = &unit->source;
    const CXCursor owner = clang_getCursorSemanticParent(variable);
    if (!is_in_input(unit, variable) || !clang_isConstQualifiedType(type) || is_class(owner) ||
        is_lambda(clang_getTypeDeclaration(type)))
        return false;
    const size_t first = token_from(source, span_of(unit, variable).start);
    return !equal(token_text(source, first), "template") &&
           !(first && equal(token_text(source, first - 1), ">") &&
             !source->tokens.items[first - 1].is_in_directive);
}

static void add_with_those_it_names(Lowering *lowering, const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const bool is_name = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr;
    if (is_name && named.kind == CXCursor_VarDecl && can_mark(lowering->table->unit, named) &&
        !has_device_mark(named) && !has_child(named, CXCursor_CUDAConstantAttr) &&
        !is_function(clang_getCursorSemanticParent(named)) &&
        (!is_arithmetic(type_of(named)) || needs_storage(named, node)) &&
        !cursor_map_get(&lowering->table->tables_by_cursor, named)) {
        cursor_map_put(&lowering->table->tables_by_cursor, named, lowering->table);
        PUSH(lowering->table->tables, named);
        add_with_those_it_names(lowering, tree_of(named));
    }
    EACH(child, node->children)
        add_with_those_it_names(lowering, *child);
}

void use_host_variable(Lowering *lowering, CXCursor variable, const Node *name)
{
    const Unit *unit = lowering->table->unit;
    const CXCursor owner = clang_getCursorSemanticParent(variable);
    if (is_function(owner))
        return;
    if (can_mark(unit, variable)) {
        add_with_those_it_names(lowering, name);
        return;
    }
    const CXSourceLocation where = clang_getCursorLocation(name->cursor);
    if (!needs_storage(variable, name) || lowering->definition->function->is_library)
        return;
    add_effects(lowering, EFFECT(HOST_CODE), format("the variable '%s'", name_of(variable)),
                name->cursor);
    if (is_class(owner) && clang_isConstQualifiedType(type_of(variable)) && !lowering->is_dead &&
        unit->options->backend->drops_host_code && !probe_at(unit, where)) {
        error_at(location_at(unit, where),
                 "device code can use only the value of the static member '%s', not its address",
                 name_of(variable));
        note_at(location_of(unit, variable), "%s",
                is_arithmetic(type_of(variable))
                    ? "pass a copy, as in +member"
                    : "move it out of the class, or into the function that reads it");
    }
}

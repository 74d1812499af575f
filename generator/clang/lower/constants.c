#include "clang/lower/constants.h"

#include "clang/mark_places.h"

static bool is_arithmetic(CXType type)
{
    return is_integer(type) || is_floating(type) || type.kind == CXType_Enum;
}

static bool is_value(const Node *node)
{
    const CXType type = type_of(node->cursor);
    return is_arithmetic(type) && !clang_isConstQualifiedType(type);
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
    /* The length of a member is shown without its conversion too. */
    if (around->kind == CXCursor_FieldDecl && is_arithmetic(type))
        return is_reference(type_of(around->cursor));
    if (is_arithmetic(type))
        return !is_implicit(around);
    if (!is_array(type) && (!fields_of(type).count ||
                            clang_getCursorReferenced(around->cursor).kind == CXCursor_Constructor))
        return false;
    while (around->parent && clang_isExpression(around->parent->kind) && !is_value(around) &&
           around->parent->kind != CXCursor_ConditionalOperator)
        around = around->parent;
    return !is_constant_number(around->cursor);
}

static bool follows_template_head(const Source *source, size_t first)
{
    return equal(token_text(source, first), "template") ||
           (first && equal(token_text(source, first - 1), ">") &&
            !source->tokens.items[first - 1].is_in_directive);
}

/* A constant at namespace scope, of a kind that a mark can copy to the device. */
static bool is_table(Unit *unit, CXCursor variable)
{
    const CXType type = type_of(variable);
    const CXCursor owner = clang_getCursorSemanticParent(variable);
    if (variable.kind != CXCursor_VarDecl || !clang_isConstQualifiedType(type) || is_class(owner) ||
        is_function(owner) || has_device_mark(variable) ||
        has_child(variable, CXCursor_CUDAConstantAttr))
        return false;
    const Source *source = editable_source(unit, file_of_cursor(variable));
    return !source ||
           !follows_template_head(source, token_from(source, span_of(unit, variable).start));
}

static bool holds_numbers(CXCursor variable)
{
    return is_arithmetic(innermost_element(type_of(variable)));
}

/* Whether a method is called on it, as on a functor or a lambda, and the call is not folded. */
static bool is_object_of_call(const Node *name)
{
    const Node *around = name->parent;
    while (around && (around->kind == CXCursor_ParenExpr || is_implicit(around)))
        around = around->parent;
    const CXCursor callee = around ? clang_getCursorReferenced(around->cursor) : name->cursor;
    return callee.kind == CXCursor_CXXMethod && !(around && is_constant_number(around->cursor));
}

/* A header is copied to be marked, so its tables are judged more closely than INPUT's. nvcc folds
 * the parts of a table only if it is constexpr. `holder` is the table whose value names it. */
static bool may_need_copy(const Unit *unit, CXCursor table, const Node *name, const Node *holder)
{
    const CXType type = type_of(table);
    if (is_lambda(clang_getTypeDeclaration(type)))
        return is_object_of_call(name);
    if (is_arithmetic(type) || is_in_input(unit, table))
        return !is_arithmetic(type) || needs_storage(table, name);
    if (holder)
        return !holds_numbers(holder->cursor);
    return needs_storage(table, name) || is_object_of_call(name) ||
           (!is_constexpr(table) && (type.kind != CXType_Record || fields_of(type).count));
}

static bool must_have_copy(CXCursor table, const Node *name)
{
    const Node *around = name->parent ? name->parent->parent : NULL;
    return needs_storage(table, name) || is_object_of_call(name) ||
           (around && around->kind == CXCursor_ArraySubscriptExpr && is_array(type_of(table)) &&
            !is_constexpr(table));
}

static bool add_table(Lowering *lowering, CXCursor variable, bool is_certain)
{
    FunctionTable *table = lowering->table;
    if (!is_in_input(table->unit, variable)) {
        EACH(use, table->header_tables)
            if (use->user == lowering->definition && is_same_entity(use->variable, variable)) {
                use->is_certain |= is_certain;
                return false;
            }
        PUSH(table->header_tables, {variable, lowering->definition, is_certain});
        return true;
    }
    if (cursor_map_get(&table->tables_by_cursor, variable))
        return false;
    cursor_map_put(&table->tables_by_cursor, variable, table);
    PUSH(table->tables, variable);
    return true;
}

static void add_tables_named_in(Lowering *lowering, const Node *node, const Node *holder)
{
    Unit *unit = lowering->table->unit;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const bool is_name = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr;
    if (is_name && is_table(unit, named) && may_need_copy(unit, named, node, holder) &&
        add_table(lowering, named, !holder && !lowering->is_dead && must_have_copy(named, node))) {
        const Node *value = tree_of(named);
        add_tables_named_in(lowering, value, value);
    }
    EACH(child, node->children)
        add_tables_named_in(lowering, *child, holder);
}

void use_host_variable(Lowering *lowering, CXCursor variable, const Node *name)
{
    Unit *unit = lowering->table->unit;
    const CXCursor owner = clang_getCursorSemanticParent(variable);
    if (is_function(owner))
        return;
    if (is_table(unit, variable)) {
        add_tables_named_in(lowering, name, NULL);
        if (is_in_input(unit, variable) || place_in_header(unit, variable).source)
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
                    ? "pass a copy of its value, as in '+member'"
                    : "move it out of the class, or into the function that reads it");
    }
}

#include "clang/lower/variables.h"

#include "clang/includes.h"
#include "clang/lower/blind_spots.h"
#include "clang/lower/calls.h"
#include "clang/lower/expressions.h"
#include "clang/lower/globals.h"
#include "clang/lower/implicit_calls.h"
#include "clang/lower/indirect_calls.h"

/* No GPU compiler has arrays of variable length, so the cpu backend refuses them too. */
static void refuse_variable_length(Lowering *lowering, CXCursor array)
{
    add_effects(lowering, NOT_FOLLOWED, "an array of variable length", array);
    const Location where = location_of(lowering->table->unit, array);
    error_at(where, "the local array '%s' needs a constant length in device code", name_of(array));
    note_at(where, "declare it with the greatest length that it can have, or pass memory from "
                   "kgen_malloc with a part for each index");
}

static Ir *lower_variable(Lowering *lowering, const Node *node)
{
    const CXType type = type_of(node->cursor);
    const bool is_global = has_static_storage(node->cursor);
    if (is_global)
        use_global(lowering, node->cursor, node);
    /* Shared memory is neither constructed nor destroyed. */
    if (is_shared(node->cursor))
        return new_nothing();
    add_implicit_call(lowering, IMPLICIT_DESTROY, type, node->cursor);
    if (has_cleanup(lowering->table->unit, node)) {
        add_effects(lowering, EFFECT(UNSEEN), "a cleanup function", node->cursor);
        add_cleanup_function(lowering, node);
    }
    if (type.kind == CXType_VariableArray)
        refuse_variable_length(lowering, node->cursor);
    Variable *variable =
        new_variable(lowering, name_of(node->cursor), STORAGE_LOCAL, ir_type_of(type));
    cursor_map_put(&lowering->variables, node->cursor, variable);
    Ir *declaration = new_variable_address(IR_DECLARE, variable);
    /* Its other children belong to its type, as in decltype(f()), and never run. */
    if (is_null(clang_Cursor_getVarDeclInitializer(node->cursor)) || !node->children.count)
        return declaration;
    const bool was_dead = lowering->is_dead;
    const bool is_folded = clang_isConstQualifiedType(type) && is_constexpr(node->cursor);
    lowering->is_dead |= is_folded;
    Ir *initialisation = lower_initialiser(lowering, new_variable_address(IR_VARIABLE, variable),
                                           type, last_child(node));
    lowering->is_dead = was_dead;
    /* The compiler works out a constant's value; only plain data is worth following. */
    if (is_folded && !is_null(first_function_in(last_child(node))))
        initialisation = never_run(initialisation);
    return preceded_by(declaration, as_value(initialisation)).ir;
}

/* Whether the names of a structured binding stand for these fields, one each. */
static bool binds_fields(CXType type, Cursors fields, size_t names)
{
    const CXCursor bound = clang_getTypeDeclaration(type);
    if (fields.count != names || (is_library_cursor(bound) && !equal(name_of(bound), "pair") &&
                                  !equal(scope_of(bound), "::")))
        return false;
    EACH(field, fields)
        if (clang_Cursor_isBitField(*field) || is_reference(type_of(*field)) ||
            offset_of_field(type, *field) == UNKNOWN_OFFSET)
            return false;
    return true;
}

/* Each name is a reference to a field of a hidden variable. */
static Ir *lower_bindings(Lowering *lowering, const Node *node)
{
    const Node *initialiser = last_child(node);
    const CXType declared = type_of(node->cursor);
    const CXType type = clang_getCanonicalType(referred(declared));
    const bool may_call_get = type.kind == CXType_Record &&
                              !is_library_cursor(clang_getTypeDeclaration(type)) &&
                              any_contains(users_texts(lowering->table->unit), "tuple_size");
    if (may_call_get)
        add_calls_by_name(lowering, "get", node->cursor);
    Cursors names = {0};
    EACH(child, node->children)
        if ((*child)->kind == CXCursor_UnexposedDecl)
            PUSH(names, (*child)->cursor);
    const Cursors fields = fields_of(type);
    if (may_call_get || !names.count || !clang_isExpression(initialiser->kind) ||
        !binds_fields(type, fields, names.count))
        return lower_unknown(lowering, node, NOT_FOLLOWED, "this structured binding").ir;
    const Variable *whole =
        new_variable(lowering, "(binding)", STORAGE_LOCAL, ir_type_of(declared));
    Irs steps = {0};
    PUSH(steps, new_variable_address(IR_DECLARE, whole));
    PUSH(steps, lower_initialiser(lowering, new_variable_address(IR_VARIABLE, whole), declared,
                                  initialiser));
    for (size_t n = 0; n < names.count; n++) {
        Variable *name =
            new_variable(lowering, name_of(names.items[n]), STORAGE_LOCAL, POINTER_TYPE);
        cursor_map_put(&lowering->variables, names.items[n], name);
        Ir *object = is_reference(declared) ? load_variable(whole)
                                            : new_variable_address(IR_VARIABLE, whole);
        PUSH(steps, new_store(POINTER_TYPE, new_variable_address(IR_DECLARE, name),
                              new_member_address(object, offset_of_field(type, fields.items[n]))));
    }
    return new_sequence(IR_SEQUENCE, steps);
}

Ir *lower_declaration(Lowering *lowering, const Node *node)
{
    if (node->kind == CXCursor_VarDecl)
        return lower_variable(lowering, node);
    return node->kind == CXCursor_UnexposedDecl ? lower_bindings(lowering, node) : new_nothing();
}

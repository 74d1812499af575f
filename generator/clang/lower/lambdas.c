#include "clang/lower/lambdas.h"

#include "clang/lower/calls.h"
#include "clang/lower/expressions.h"
#include "clang/lower/names.h"

/* Every closure has a first byte, which stands for the pointer to its captures. */
#define LINK_TYPE ((Type){TYPE_POINTER, 1})

typedef struct {
    CXCursor variable; /* null for `this` */
    int64_t offset;
    Type type; /* of the variable */
    bool is_reference;
} Capture;

typedef LIST(Capture) Captures;

/* A closure's field has the location of the name that made it capture a variable. */
static CXCursor variable_named_at(const Node *node, CXSourceLocation location)
{
    if ((node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_VariableRef) &&
        clang_equalLocations(clang_getCursorLocation(node->cursor), location))
        return clang_getCursorReferenced(node->cursor);
    CXCursor found = clang_getNullCursor();
    for (size_t n = 0; n < node->children.count && is_null(found); n++)
        found = variable_named_at(node->children.items[n], location);
    return found;
}

/* The initialiser, if the field is an init-capture, as in [v = 2 * x]; otherwise NULL. */
static const Node *initialiser_of(const Node *lambda, CXCursor field)
{
    const CXSourceLocation place = clang_getCursorLocation(field);
    const CXCursor variable = variable_named_at(lambda, place);
    if (is_null(variable) || !clang_equalLocations(clang_getCursorLocation(variable), place))
        return NULL;
    const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(variable);
    return is_null(initialiser) ? NULL : tree_of(initialiser);
}

/* An init-capture is a local variable, which the lambda then captures. */
static void declare_init_capture(Lowering *lowering, const Node *lambda, CXCursor field,
                                 const Node *initialiser, Irs *steps)
{
    const CXCursor named = variable_named_at(lambda, clang_getCursorLocation(field));
    Variable *variable =
        new_variable(lowering, name_of(named), STORAGE_LOCAL, ir_type_of(type_of(named)));
    Ir *unknown = new_opaque(VOID_TYPE, NOT_FOLLOWED, "a lambda's init-capture");
    unknown->span = span_at(lowering, lambda->cursor);
    unknown->is_modelled = true;
    PUSH(*steps, unknown);
    PUSH(*steps, new_variable_address(IR_DECLARE, variable));
    PUSH(*steps, lower_initialiser(lowering, new_variable_address(IR_VARIABLE, variable),
                                   type_of(named), initialiser));
    cursor_map_put(&lowering->variables, named, variable);
}

static bool is_init_capture(const Node *lambda, Cursors fields, const Node *child)
{
    EACH(field, fields) {
        const Node *initialiser = initialiser_of(lambda, *field);
        if (initialiser && clang_equalRanges(clang_getCursorExtent(initialiser->cursor),
                                             clang_getCursorExtent(child->cursor)))
            return true;
    }
    return false;
}

/* False if the field is a copy of the whole object, or its variable is not found. */
static bool capture(Lowering *lowering, const Node *lambda, CXCursor field, Variable *storage,
                    Captures *captures, Irs *steps)
{
    const CXType type = type_of(field);
    const CXCursor variable = variable_named_at(lambda, clang_getCursorLocation(field));
    const bool is_this = is_null(variable) && type.kind == CXType_Pointer && lowering->self &&
                         is_same_class(pointee_of(type), class_of_this(lowering));
    const Lowered outer = is_this             ? as_value(lower_this(lowering))
                          : is_null(variable) ? (Lowered){0}
                                              : find_local(lowering, variable);
    if (!outer.ir)
        return false;
    const Capture made = {variable, storage->type.size, outer.type, is_reference(type)};
    const Type stored = made.is_reference ? POINTER_TYPE : outer.type;
    Ir *value = made.is_reference || !outer.is_place ? outer.ir : new_load(stored, outer.ir);
    PUSH(*steps,
         new_store(stored,
                   new_member_address(new_variable_address(IR_VARIABLE, storage), made.offset),
                   value));
    PUSH(*captures, made);
    storage->type.size += stored.size;
    return true;
}

Lowered lower_lambda(Lowering *lowering, const Node *node)
{
    const CXType type = type_of(node->cursor);
    add_implicit_call(lowering, IMPLICIT_COPY, type, node->cursor);
    add_implicit_call(lowering, IMPLICIT_DESTROY, type, node->cursor);
    Irs steps = {0};
    const Cursors fields = fields_of(type);
    EACH(field, fields) {
        const Node *initialiser = initialiser_of(node, *field);
        if (initialiser)
            declare_init_capture(lowering, node, *field, initialiser, &steps);
    }
    /* These initialise the captures. The body runs where it is called. */
    EACH(child, node->children)
        if (clang_isExpression((*child)->kind) && !is_init_capture(node, fields, *child))
            PUSH(steps, lower(lowering, *child).ir);
    Variable *storage =
        new_variable(lowering, "(captures)", STORAGE_CAPTURES, (Type){TYPE_OBJECT, 0});
    PUSH(steps, new_variable_address(IR_DECLARE, storage));
    Captures *captures = NEW(Captures);
    EACH(field, fields)
        if (!capture(lowering, node, *field, storage, captures, &steps))
            add_effects(lowering, NOT_FOLLOWED, "a lambda's init-capture", node->cursor);
    cursor_map_put(&lowering->table->closures, clang_getTypeDeclaration(type), captures);
    const Variable *closure = new_variable(lowering, "(closure)", STORAGE_LOCAL, ir_type_of(type));
    PUSH(steps, new_store(LINK_TYPE, new_variable_address(IR_DECLARE, closure),
                          new_variable_address(IR_VARIABLE, storage)));
    PUSH(steps, load_variable(closure));
    return as_value(new_sequence(IR_SEQUENCE, steps));
}

Lowered find_capture(Lowering *lowering, CXCursor variable)
{
    const CXCursor body = lowering->definition->cursor;
    const Captures *captures = lowering->self ? cursor_map_get(&lowering->table->closures,
                                                               clang_getCursorSemanticParent(body))
                                              : NULL;
    for (size_t n = 0; captures && n < captures->count; n++) {
        const Capture *found = &captures->items[n];
        if (is_null(variable) ? !is_null(found->variable)
                              : !is_same_entity(variable, found->variable))
            continue;
        /* All copies of a closure share the captures here, so none may change them. */
        if (!found->is_reference && !clang_CXXMethod_isConst(body))
            add_effects(lowering, NOT_FOLLOWED, "a mutable lambda", body);
        if (!found->is_reference && has_mutable_field(referred(type_of(variable))))
            add_effects(lowering, NOT_FOLLOWED, "a captured object with mutable members", body);
        Ir *address =
            new_member_address(new_load(LINK_TYPE, load_variable(lowering->self)), found->offset);
        return as_place(found->is_reference ? new_load(POINTER_TYPE, address) : address,
                        found->type);
    }
    return (Lowered){0};
}

#include "clang/lower/names.h"

#include "clang/lower/expressions.h"
#include "clang/lower/globals.h"
#include "clang/lower/lambdas.h"

Ir *convert_class(Ir *address, CXType from, CXType to)
{
    if (offset_of_base(from, to) == 0 || offset_of_base(to, from) == 0)
        return address;
    Ir *unknown = new_opaque(POINTER_TYPE, NOT_FOLLOWED, "a base class at an unknown offset");
    unknown->span = address->span;
    PUSH(unknown->operands, address);
    return unknown;
}

CXType class_of_this(const Lowering *lowering)
{
    const Definition *definition = lowering->definition;
    CXCursor owner = definition->cursor;
    while (!is_null(owner) && (!is_class(owner) || is_lambda(owner)))
        owner = clang_getCursorSemanticParent(owner);
    return type_of(owner);
}

Ir *lower_this(Lowering *lowering)
{
    if (!lowering->self) /* in an implicit function, which has no object */
        return new_constant(POINTER_TYPE, 0);
    if (lowering->definition->function->is_named)
        return load_variable(lowering->self);
    const Lowered captured = find_capture(lowering, clang_getNullCursor());
    return captured.ir ? value_of(captured)
                       : new_opaque(POINTER_TYPE, NOT_FOLLOWED, "a lambda's copy of '*this'");
}

/* A reference is a pointer that its name follows. */
static Lowered place_of(Ir *address, CXType declared, Type type)
{
    return is_reference(declared)
               ? as_place(new_load(POINTER_TYPE, address), ir_type_of(referred(declared)))
               : as_place(address, type);
}

Lowered find_local(Lowering *lowering, CXCursor variable)
{
    const Variable *local = cursor_map_get(&lowering->variables, variable);
    if (local && variable.kind == CXCursor_UnexposedDecl) /* a name of a structured binding */
        return as_place(load_variable(local), ir_type_of(type_of(variable)));
    return local
               ? place_of(new_variable_address(IR_VARIABLE, local), type_of(variable), local->type)
               : find_capture(lowering, variable);
}

static bool is_integer_constant(CXCursor named, const Node *name, long long *value)
{
    const CXType type = type_of(named);
    const bool is_constant = named.kind == CXCursor_VarDecl && clang_isConstQualifiedType(type) &&
                             !clang_isVolatileQualifiedType(type);
    return (is_constant || named.kind == CXCursor_EnumConstantDecl) &&
           is_integer_type(ir_type_of(type)) && evaluate_integer(name->cursor, value);
}

Lowered lower_name(Lowering *lowering, const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    const Type type = ir_type_of(type_of(node->cursor));
    if (is_function(named)) {
        Ir *address = new_opaque(POINTER_TYPE, 0, format("the address of %s", name_of(named)));
        address->function = mention_function(lowering, named);
        return as_value(address);
    }
    const Variable *global = has_static_storage(named) ? use_global(lowering, named, node) : NULL;
    long long value = 0;
    if (is_integer_constant(named, node, &value))
        return as_value(new_constant(type, value));
    if (global)
        return place_of(new_variable_address(IR_VARIABLE, global), type_of(named), global->type);
    const Lowered local = find_local(lowering, named);
    if (local.ir)
        return local;
    /* A probe's objects stand for ones that an implicit call does not pass. */
    if (probe_at(lowering->table->unit, clang_getCursorLocation(named)))
        return as_place(new_constant(POINTER_TYPE, 0), type);
    /* A lambda need not capture a constant whose value alone it uses. */
    if (type.kind == TYPE_FLOAT && named.kind == CXCursor_VarDecl && is_constexpr(named))
        return lower_constant(node);
    return as_value(new_opaque(type, NOT_FOLLOWED, format("'%s'", name_of(node->cursor))));
}

Lowered lower_member(Lowering *lowering, const Node *node)
{
    const CXCursor field = clang_getCursorReferenced(node->cursor);
    const Node *object = node->children.count ? node->children.items[0] : NULL;
    object = object && clang_isExpression(object->kind) ? object : NULL;
    if (field.kind != CXCursor_FieldDecl) {
        const Lowered member = lower_name(lowering, node);
        return object ? preceded_by(lower(lowering, object).ir, member) : member;
    }
    const CXCursor owner = clang_getCursorSemanticParent(field);
    if (equal(name_of(owner), "kgen_team") && !is_one_of(name_of(field), "lane lanes"))
        add_effects(lowering, EFFECT(THREAD_ID), format("the team's %s", name_of(field)),
                    node->cursor);
    CXType holder = object ? type_of(object->cursor) : class_of_this(lowering);
    Ir *address = !object                   ? lower_this(lowering)
                  : is_pointer_like(holder) ? lower_value(lowering, object)
                                            : address_of(lowering, lower(lowering, object));
    holder = is_pointer_like(holder) ? pointee_of(holder) : holder;
    const int64_t offset = offset_of_field(holder, field);
    if (offset == UNKNOWN_OFFSET)
        add_effects(lowering, NOT_FOLLOWED, "a base class at an unknown offset", node->cursor);
    /* Compilers reach a bit-field through any bytes of its class. */
    const CXType type = type_of(clang_Cursor_isBitField(field) ? owner : field);
    return place_of(new_member_address(address, offset), type, ir_type_of(type));
}

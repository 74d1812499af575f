#include "clang/lower/function.h"

#include "clang/lower/blind_spots.h"
#include "clang/lower/calls.h"
#include "clang/lower/expressions.h"
#include "clang/lower/halves.h"
#include "clang/lower/implicit_calls.h"
#include "clang/lower/models.h"
#include "clang/lower/names.h"
#include "clang/lower/openmp.h"

static Variable *add_parameter(Lowering *lowering, const char *name, Type type)
{
    Variable *parameter = new_variable(lowering, name, STORAGE_PARAMETER, type);
    PUSH(lowering->definition->function->parameters, parameter);
    return parameter;
}

/* A built-in function has only the types of its parameters. */
static void add_parameters(Lowering *lowering)
{
    const CXCursor function = lowering->definition->cursor;
    if (is_class(clang_getCursorSemanticParent(function)) && !clang_CXXMethod_isStatic(function))
        lowering->self = add_parameter(lowering, "this", POINTER_TYPE);
    for (unsigned n = 0; (int)n < clang_getNumArgTypes(type_of(function)); n++) {
        const CXCursor declared = clang_Cursor_getArgument(function, n);
        Variable *parameter = add_parameter(
            lowering, name_of(declared), decayed_type_of(clang_getArgType(type_of(function), n)));
        if (!is_null(declared))
            cursor_map_put(&lowering->variables, declared, parameter);
    }
}

static void lower_parameter(Lowering *lowering, const Node *node)
{
    const CXType type = type_of(node->cursor);
    Variable *parameter = cursor_map_get(&lowering->variables, node->cursor);
    add_implicit_call(lowering, IMPLICIT_DESTROY, is_array(type) ? (CXType){0} : type,
                      node->cursor);
    if (parameter && !is_null(clang_Cursor_getVarDeclInitializer(node->cursor)) &&
        node->children.count)
        parameter->default_argument =
            initial_value(lowering, type, lower(lowering, last_child(node)));
}

/* `named` stands before the value: a field, or the last part of the name of a base. */
static Initialiser lower_written_initialiser(Lowering *lowering, const Node *named,
                                             const Node *value)
{
    if (named && named->kind == CXCursor_MemberRef)
        return lower_field_initialiser(lowering, clang_getCursorReferenced(named->cursor), value);
    const CXType base = type_of(value->cursor);
    if (base.kind != CXType_Record) /* part of a base's name, as in Base<N + 1> */
        return (Initialiser){-1, lower(lowering, value).ir};
    Ir *address = convert_class(lower_this(lowering), class_of_this(lowering), base);
    return (Initialiser){-1, lower_initialiser(lowering, address, base, value)};
}

/* Initialisers run in the order of the bases and fields, not as they are written. */
static void add_in_order(Irs *steps, Initialisers initialisers)
{
    for (size_t n = 1; n < initialisers.count; n++) {
        const Initialiser moved = initialisers.items[n];
        size_t at = n;
        for (; at > 0 && initialisers.items[at - 1].offset > moved.offset; at--)
            initialisers.items[at] = initialisers.items[at - 1];
        initialisers.items[at] = moved;
    }
    EACH(initialiser, initialisers)
        PUSH(*steps, initialiser->ir);
}

static bool has_class_parts(CXCursor owner)
{
    const Cursors fields = fields_of(type_of(owner));
    EACH(field, fields)
        if (innermost_element(type_of(*field)).kind == CXType_Record)
            return true;
    return !is_class(owner) || has_bases(type_of(owner));
}

/* The bytes move here; the parts' own constructors and operators are implicit calls. */
static void lower_defaulted_copy(Lowering *lowering, CXCursor owner, Irs *steps)
{
    const Function *function = lowering->definition->function;
    const CXCursor cursor = lowering->definition->cursor;
    const bool assigns = cursor.kind != CXCursor_Constructor;
    add_parts(lowering, assigns ? IMPLICIT_ASSIGN : IMPLICIT_COPY, owner);
    if (!lowering->self || function->parameters.count != 2 ||
        (assigns && !equal(name_of(cursor), "operator="))) {
        add_effects(lowering, has_class_parts(owner) ? EFFECT(UNSEEN) : NOT_FOLLOWED,
                    "a defaulted comparison", cursor);
        return;
    }
    const Type type = ir_type_of(type_of(owner));
    Ir *source = new_load(type, load_variable(function->parameters.items[1]));
    Ir *copy = new_store(type, load_variable(lowering->self), source);
    copy->number = assigns ? padding_at_end(type_of(owner)) : 0;
    PUSH(*steps, copy);
    PUSH(*steps, new_node(IR_RETURN, VOID_TYPE, load_variable(lowering->self), NULL, NULL));
}

static Irs lower_definition(Lowering *lowering)
{
    const CXCursor cursor = lowering->definition->cursor;
    const CXCursor owner = clang_getCursorSemanticParent(cursor);
    const bool is_constructor = cursor.kind == CXCursor_Constructor;
    const bool is_defaulted = lowering->definition->function->kind == FUNCTION_DEFAULTED;
    const Node *tree = lowering->definition->tree;
    apply_directives(lowering);
    Initialisers initialisers = {0};
    Ir *body = NULL;
    bool delegates = false; /* to another constructor, which initialises all the parts */
    for (size_t n = 0; n < tree->children.count && !is_defaulted; n++) {
        const Node *child = tree->children.items[n];
        delegates |= clang_isExpression(child->kind) &&
                     is_same_class(type_of(child->cursor), type_of(owner));
        if (child->kind == CXCursor_ParmDecl)
            lower_parameter(lowering, child);
        else if (clang_isStatement(child->kind))
            body = lower(lowering, child).ir;
        else if (is_constructor && clang_isExpression(child->kind))
            PUSH(initialisers, lower_written_initialiser(
                                   lowering, n ? tree->children.items[n - 1] : NULL, child));
    }
    Irs steps = {0};
    if (cursor.kind == CXCursor_Destructor) {
        add_parts(lowering, IMPLICIT_DESTROY, owner);
    } else if (is_defaulted && !clang_CXXConstructor_isDefaultConstructor(cursor)) {
        lower_defaulted_copy(lowering, owner, &steps);
    } else if (is_constructor) {
        const Initialisers defaults = add_parts(lowering, IMPLICIT_CONSTRUCT, owner);
        EACH(initialiser, defaults) {
            if (delegates)
                initialiser->ir = never_run(initialiser->ir);
            PUSH(initialisers, *initialiser);
        }
    }
    add_in_order(&steps, initialisers);
    if (body)
        PUSH(steps, body);
    add_blind_spots(lowering);
    return steps;
}

void lower_function(FunctionTable *table, Definition *definition)
{
    Lowering lowering = {.table = table, .definition = definition};
    Irs steps = {0};
    if (definition->implicit) {
        add_implicit_body(&lowering);
    } else {
        add_parameters(&lowering);
        definition->function->in_floats = float_equivalent_of(definition);
        if (definition->tree)
            steps = lower_definition(&lowering);
        else
            PUSH(steps, model_primitive(&lowering));
    }
    EACH(step, steps)
        add_ir(&lowering, *step);
    definition->variables = lowering.variables;
    definition->function->body = lowering.added.count == 1
                                     ? lowering.added.items[0]
                                     : new_sequence(IR_SEQUENCE, lowering.added);
}

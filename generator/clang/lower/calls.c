#include "clang/lower/calls.h"

#include "clang/lower/expressions.h"
#include "clang/lower/grid_groups.h"
#include "clang/lower/indirect_calls.h"
#include "clang/lower/names.h"
#include "clang/lower/vendor_atomics.h"

/* As in f, (f) and &f. */
static const Node *name_in(const Node *node)
{
    node = stripped(node);
    if (node->kind == CXCursor_UnaryOperator && node->children.count)
        return name_in(last_child(node));
    return node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr ? node : NULL;
}

static CXCursor named_by(const Node *call, size_t child)
{
    const Node *name = child < call->children.count ? name_in(call->children.items[child]) : NULL;
    return name ? clang_getCursorReferenced(name->cursor) : clang_getNullCursor();
}

typedef struct {
    CXCursor callee;  /* null in a call through a pointer */
    const Node *name; /* the child that names it, if there is one */
    bool is_operator; /* then the name is the second child, and an object is the first argument */
    Nodes arguments;
} CallSite;

static CallSite read_call(const Node *node)
{
    CallSite site = {.callee = clang_getCursorReferenced(node->cursor)};
    if (!is_function(site.callee))
        site.callee = named_by(node, 0);
    const size_t count = (size_t)clang_Cursor_getNumArguments(node->cursor);
    const size_t children = node->children.count;
    if (site.callee.kind != CXCursor_Constructor && is_function(site.callee)) {
        site.is_operator = starts_with(name_of(site.callee), "operator") && children == count + 1 &&
                           clang_equalCursors(named_by(node, 1), site.callee) &&
                           name_in(node->children.items[1])->kind == CXCursor_DeclRefExpr;
        if (clang_equalCursors(named_by(node, site.is_operator), site.callee))
            site.name = name_in(node->children.items[site.is_operator]);
    }
    /* libclang takes f()() for a call of f, and a literal's suffix has no name in the tree. */
    const bool is_returned = !site.name && site.callee.kind != CXCursor_Constructor && children &&
                             stripped(node->children.items[0])->kind == CXCursor_CallExpr &&
                             type_of(node->children.items[0]->cursor).kind == CXType_Pointer;
    if (!is_function(site.callee) || is_returned || count > children) {
        site.callee = clang_getNullCursor();
        return site;
    }
    for (size_t n = children - count; n < children; n++)
        PUSH(site.arguments, node->children.items[site.is_operator && n == 1 ? 0 : n]);
    return site;
}

/* libclang shows a default argument as a node with no location. The callee's parameter holds its
 * code. */
static bool is_default_argument(const Node *node)
{
    return node->kind == CXCursor_UnexposedExpr && !node->children.count &&
           clang_Range_isNull(clang_getCursorExtent(node->cursor));
}

static void check_default_arguments(Lowering *lowering, const CallSite *site, size_t first)
{
    const CXCursor defined = find_function(lowering->table, site->callee)->cursor;
    const CXCursor parameter = clang_Cursor_getArgument(defined, (unsigned)first);
    if (is_null(clang_Cursor_getVarDeclInitializer(parameter)))
        add_effects(lowering, EFFECT(UNSEEN), "a default argument that follows the definition",
                    site->callee);
}

/* A copy and the vendors' arithmetic only load what they get by reference. Of `c ? x[i] : y[i]`,
 * they get a copy here, so that each load has a subscript of its own, as with a built-in type. */
static Lowered lower_operand(Lowering *lowering, CXCursor callee, bool is_const, const Node *node)
{
    const Lowered operand = lower(lowering, node);
    if (!is_const || !operand.is_place || operand.ir->kind != IR_IF)
        return operand;
    const Definition *definition = find_function(lowering->table, callee);
    return definition->is_arithmetic || definition->function->kind == FUNCTION_DEFAULTED
               ? as_value(value_of(operand))
               : operand;
}

static Ir *lower_argument(Lowering *lowering, CXCursor callee, size_t number, const Node *node)
{
    const CXType declared = clang_getArgType(type_of(callee), (unsigned)number);
    const bool is_const = clang_isConstQualifiedType(referred(clang_getCanonicalType(declared)));
    return initial_value(lowering, declared, lower_operand(lowering, callee, is_const, node));
}

static Ir *lower_own_object(Lowering *lowering, CXCursor method, const Node *node)
{
    return address_of(lowering,
                      lower_operand(lowering, method, clang_CXXMethod_isConst(method), node));
}

static void add_arguments(Lowering *lowering, Ir *call, const CallSite *site, size_t first,
                          size_t skipped)
{
    /* The operands of these are never evaluated. */
    const bool may_not_run =
        is_one_of(call->function->name, "__builtin_assume __builtin_classify*");
    for (size_t n = first; n < site->arguments.count; n++) {
        if (is_default_argument(site->arguments.items[n])) {
            check_default_arguments(lowering, site, n - skipped);
            break;
        }
        Ir *argument =
            lower_argument(lowering, site->callee, n - skipped, site->arguments.items[n]);
        if (may_not_run)
            argument = new_node(IR_IF, VOID_TYPE, new_opaque(BOOL_TYPE, 0, "an assumption"),
                                argument, new_nothing());
        PUSH(call->operands, argument);
    }
}

static Ir *new_call(Function *callee, Type type)
{
    Ir *call = new_node(IR_CALL, type, NULL, NULL, NULL);
    call->function = callee;
    return call;
}

static Ir *lower_construction(Lowering *lowering, const Node *node, const CallSite *site,
                              Ir *address)
{
    Ir *call = new_call(mention_function(lowering, site->callee), VOID_TYPE);
    call->span = span_at(lowering, node->cursor);
    add_implicit_call(lowering, IMPLICIT_DESTROY, type_of(node->cursor), node->cursor);
    /* Each element of an array is built alike, and what they then hold is not followed. */
    if (is_array(type_of(node->cursor))) {
        add_ir(lowering, address);
        if (site->arguments.count)
            add_effects(lowering, NOT_FOLLOWED, "an array of objects", node->cursor);
        address = new_constant(POINTER_TYPE, 0);
    }
    PUSH(call->operands, address);
    add_arguments(lowering, call, site, 0, 0);
    return call;
}

static Lowered lower_temporary(Lowering *lowering, const Node *node, const CallSite *site)
{
    const Variable *made =
        new_variable(lowering, "(temporary)", STORAGE_LOCAL, ir_type_of(type_of(node->cursor)));
    Irs steps = {0};
    PUSH(steps, lower_construction(lowering, node, site, new_variable_address(IR_DECLARE, made)));
    PUSH(steps, load_variable(made));
    /* Its value moves elsewhere, so a pointer into this copy must not outlive the scope. */
    return as_value(new_sequence(IR_SCOPE, steps));
}

Ir *lower_initialiser(Lowering *lowering, Ir *address, CXType declared, const Node *node)
{
    if (node->kind == CXCursor_CallExpr && !node->is_cut_short && !is_reference(declared)) {
        const CallSite site = read_call(node);
        if (site.callee.kind == CXCursor_Constructor)
            return lower_construction(lowering, node, &site, address);
    }
    const Type type = ir_type_of(declared);
    const Lowered value = lower(lowering, node);
    return new_store(type, address,
                     type.kind == TYPE_ARRAY && value.is_place
                         ? new_load(type, value.ir)
                         : initial_value(lowering, declared, value));
}

/* The address of the object in `object.method` or `pointer->method`; with no child, `this`. */
static Ir *lower_object(Lowering *lowering, const Node *member, CXCursor method)
{
    const Node *object = member->children.count ? member->children.items[0] : NULL;
    if (!object || !clang_isExpression(object->kind))
        return convert_class(lower_this(lowering), class_of_this(lowering),
                             type_of(clang_getCursorSemanticParent(method)));
    return is_pointer_like(type_of(object->cursor)) ? lower_value(lowering, object)
                                                    : lower_own_object(lowering, method, object);
}

/* Turns a memcpy of a constant size into a load and a store. */
static Ir *as_block_copy(Ir *call, const CallSite *site)
{
    long long size = 0;
    if (call->function->kind != FUNCTION_PRIMITIVE || call->operands.count != 3 ||
        !is_one_of(call->function->name, "memcpy __builtin_memcpy") ||
        !evaluate_integer(site->arguments.items[2]->cursor, &size) || size <= 0)
        return call;
    Ir *const *operands = call->operands.items;
    const Type block = {TYPE_OBJECT, size};
    Ir *copy = new_member_address(new_store(block, operands[0], new_load(block, operands[1])), 0);
    return preceded_by(operands[2], as_value(copy)).ir;
}

Lowered lower_call(Lowering *lowering, const Node *node)
{
    const CallSite site = read_call(node);
    const CXType type = type_of(node->cursor);
    if (site.callee.kind == CXCursor_Constructor)
        return lower_temporary(lowering, node, &site);
    if (is_null(site.callee) || !site.name) {
        if (!is_null(site.callee))
            add_call(lowering, site.callee, node->cursor);
        else
            add_pointer_targets(lowering, node);
        add_implicit_call(lowering, IMPLICIT_DESTROY, type, node->cursor);
        /* A trivial construction has no callee. */
        if (type.kind == CXType_Record && !node->children.count)
            return as_value(new_constant(ir_type_of(type), 0));
        return is_null(site.callee)
                   ? lower_unknown(lowering, node, EFFECT(UNSEEN), "a call through a pointer")
                   : lower_unknown(lowering, node, NOT_FOLLOWED,
                                   "a call that does not name its function");
    }
    if (clang_Cursor_isDynamicCall(node->cursor)) {
        add_effects(lowering, EFFECT(UNSEEN), format("an override of %s", name_of(site.callee)),
                    node->cursor);
        add_overrides(lowering, site.callee, node->cursor);
    }
    add_implicit_call(lowering, IMPLICIT_DESTROY, type, node->cursor);
    check_vendor_atomic(lowering, site.callee, node);
    note_grid_call(lowering, site.callee, node->cursor);
    const bool is_method = is_class(clang_getCursorSemanticParent(site.callee));
    const bool has_object = is_method && !clang_CXXMethod_isStatic(site.callee);
    const CXType result = clang_getCanonicalType(clang_getResultType(type_of(site.callee)));
    Ir *call = new_call(NULL, decayed_type_of(is_reference(result) ? result : type));
    Ir *first = NULL;
    if (site.is_operator)
        first = is_method ? lower_own_object(lowering, site.callee, site.arguments.items[0])
                          : lower_argument(lowering, site.callee, 0, site.arguments.items[0]);
    call->function = mention_function(lowering, site.callee);
    if (site.name->kind == CXCursor_MemberRefExpr && (has_object || site.name->children.count))
        first = lower_object(lowering, site.name, site.callee);
    if (first && is_method && !has_object)
        add_ir(lowering, first);
    else if (first)
        PUSH(call->operands, first);
    add_arguments(lowering, call, &site, site.is_operator, site.is_operator && is_method);
    return is_reference(result) ? as_place(call, ir_type_of(referred(result)))
                                : as_value(as_block_copy(call, &site));
}

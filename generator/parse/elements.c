/* Staging replaces each p[i] with a copy in registers, which is loaded before the call and stored
 * after it. That changes nothing only if the function is certain to touch every element that is
 * loaded, and certain to assign every element that is stored. Anything unrecognised is a doubt. */
#include "parse/elements.h"

#include <string.h>

enum { MOST_TRACKED = 64 };

/* A bit for each parameter. */
typedef uint64_t Parameters;

typedef struct {
    Parameters touched, assigned;
} Certain;

typedef struct {
    const Unit *unit;
    Kernel *kernel;
    Cursors declarations; /* of the parameters; the null cursor for a functor's object */
    Parameters read, written;
    int lambda_depth;
} Proof;

static void doubt(const Proof *proof, Doubt *about, const Node *node, const char *why)
{
    if (!about->why)
        *about = (Doubt){why, location_of(proof->unit, node->cursor)};
}

static Parameter *parameter_named_by(const Proof *proof, const Node *node)
{
    if (node->kind != CXCursor_DeclRefExpr)
        return NULL;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    for (size_t n = 0; n < proof->declarations.count; n++)
        if (clang_equalCursors(named, proof->declarations.items[n]))
            return &proof->kernel->parameters.items[n];
    return NULL;
}

static bool has_role(const Proof *proof, const Node *node, Role role)
{
    const Parameter *parameter = parameter_named_by(proof, stripped(node));
    return parameter && parameter->role == role;
}

/* The p of a node that is p[i]. */
static Parameter *array_of(const Proof *proof, const Node *node)
{
    if (node->kind != CXCursor_ArraySubscriptExpr || node->children.count != 2 ||
        proof->lambda_depth || !has_role(proof, node->children.items[1], ROLE_INDEX))
        return NULL;
    Parameter *array = parameter_named_by(proof, stripped(node->children.items[0]));
    return array && array->role == ROLE_VALUE && array->is_pointer ? array : NULL;
}

static bool is_converted(const Node *node)
{
    return is_implicit(parenthesised(node)->parent);
}

/* Old versions of libclang do not say which operator a node is, so read the text after its left
 * side. Where a macro is in the way the answer is no, which only costs a needless load. */
static bool is_followed_by_assignment(const Proof *proof, const Node *node)
{
    CXFile file = NULL;
    unsigned offset = 0;
    unsigned right_side = 0;
    size_t size = 0;
    clang_getFileLocation(clang_getRangeEnd(clang_getCursorExtent(node->cursor)), &file, NULL, NULL,
                          &offset);
    clang_getFileLocation(
        clang_getRangeStart(clang_getCursorExtent(last_child(node->parent)->cursor)), NULL, NULL,
        NULL, &right_side);
    const char *text = file ? clang_getFileContents(proof->unit->parsed.tu, file, &size) : NULL;
    if (!text || offset >= size || right_side <= offset)
        return false;
    text += offset + strspn(text + offset, " \t\r\n");
    return text[0] == '=' && text[1] != '=';
}

static Certain use_element(Proof *proof, const Node *element, const Parameter *array)
{
    const Parameters bit = (Parameters)1 << (array - proof->kernel->parameters.items);
    const Node *node = parenthesised(element);
    const Node *around = node->parent;
    const CXType type = type_of(element->cursor);
    if (is_cast(around->kind) || is_array(type))
        doubt(proof, &proof->kernel->elementwise, element,
              format("an element of '%s' is used as an address", array->name));
    /* A class is converted to its base without ceasing to be writable. */
    const bool is_read =
        clang_isConstQualifiedType(type) ||
        (is_converted(element) &&
         (type.kind != CXType_Record || clang_isConstQualifiedType(type_of(around->cursor))));
    if (is_read && !has_mutable_field(type)) {
        proof->read |= bit;
        return (Certain){.touched = bit};
    }
    const bool is_left = around->children.items[0] == node;
    const char *callee = around->kind == CXCursor_CallExpr ? name_of(around->cursor) : "";
    const bool is_replaced =
        is_left && (around->kind == CXCursor_BinaryOperator || equal(callee, "operator=")) &&
        is_followed_by_assignment(proof, node);
    const bool is_updated =
        is_left && (around->kind == CXCursor_CompoundAssignOperator ||
                    (around->kind == CXCursor_BinaryOperator && !is_replaced) ||
                    (around->kind == CXCursor_UnaryOperator && !touches_memory(around)) ||
                    is_one_of(callee, "operator= operator+= operator-= operator/=") ||
                    equal(callee, "operator*="));
    proof->written |= bit;
    proof->read |= is_replaced ? 0 : bit;
    return (Certain){.touched = bit, .assigned = is_replaced || is_updated ? bit : 0};
}

static void use_parameter(const Proof *proof, const Node *node, const Parameter *parameter)
{
    Kernel *kernel = proof->kernel;
    if (parameter->role == ROLE_INDEX) {
        doubt(proof, &kernel->stageable, node,
              format("'%s' is used as a value, not only as a subscript", parameter->name));
        if (!is_converted(node) && !clang_isConstQualifiedType(type_of(node->cursor)))
            doubt(proof, &kernel->elementwise, node,
                  format("'%s' may be changed", parameter->name));
    } else if (parameter->role == ROLE_VALUE && parameter->is_pointer) {
        doubt(proof, &kernel->elementwise, node,
              format("'%s' is used other than as %s[index]", parameter->name, parameter->name));
    } else if (parameter->role == ROLE_REDUCE && parameter->is_pointer && !is_converted(node)) {
        doubt(proof, &kernel->elementwise, node, format("'%s' may be changed", parameter->name));
    }
}

/* A call's other children belong to a type, as in Pair<decltype(p[i])>(1, 2). */
static bool is_argument(const Node *call, const Node *child)
{
    for (unsigned n = 0; (int)n < clang_Cursor_getNumArguments(call->cursor); n++)
        if (clang_Cursor_getArgument(call->cursor, n).data[1] == child->cursor.data[1])
            return true;
    return child->kind == CXCursor_MemberRefExpr && child == call->children.items[0] &&
           is_function(clang_getCursorReferenced(child->cursor));
}

/* Whether child n is evaluated whenever its parent is. */
static bool always_runs(const Node *node, size_t n)
{
    const bool is_last = n + 1 == node->children.count;
    switch (node->kind) {
    case CXCursor_BinaryOperator: /* && and || are those of bools */
        return n == 0 || type_of(node->cursor).kind != CXType_Bool ||
               type_of(last_child(node)->cursor).kind != CXType_Bool ||
               node->children.items[0]->kind == CXCursor_ArraySubscriptExpr;
    case CXCursor_CompoundStmt:
    case CXCursor_DeclStmt:
    case CXCursor_ParenExpr:
    case CXCursor_UnaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_ArraySubscriptExpr:
    case CXCursor_InitListExpr:
    case CXCursor_ReturnStmt:
        return true;
    case CXCursor_CallExpr:
        return !starts_with(name_of(node->cursor), "__builtin_") &&
               is_argument(node, node->children.items[n]);
    case CXCursor_UnexposedExpr:
        return is_implicit(node);
    case CXCursor_IfStmt:
    case CXCursor_ConditionalOperator:
    case CXCursor_MemberRefExpr:
        return n == 0;
    case CXCursor_VarDecl:
        return is_last && !is_null(clang_Cursor_getVarDeclInitializer(node->cursor)) &&
               clang_Cursor_hasVarDeclGlobalStorage(node->cursor) != 1;
    default:
        return is_cast(node->kind) && is_last;
    }
}

static bool is_early_exit(const Node *node)
{
    const bool is_final = node->parent && node->parent->parent && !node->parent->parent->parent &&
                          last_child(node->parent) == node;
    return (node->kind == CXCursor_ReturnStmt && !is_final) || node->kind == CXCursor_GotoStmt ||
           node->kind == CXCursor_IndirectGotoStmt || node->kind == CXCursor_CXXThrowExpr;
}

/* An if whose three children are not condition, then and else begins with a declaration. */
static bool has_two_branches(const Node *node)
{
    return (node->kind == CXCursor_IfStmt || node->kind == CXCursor_ConditionalOperator) &&
           node->children.count == 3 && clang_isExpression(node->children.items[0]->kind) &&
           type_of(node->children.items[0]->cursor).kind == CXType_Bool;
}

static Certain examine(Proof *proof, const Node *node)
{
    const Parameter *array = array_of(proof, node);
    if (array)
        return use_element(proof, node, array);
    const Parameter *parameter = parameter_named_by(proof, node);
    if (parameter)
        use_parameter(proof, node, parameter);
    if (is_early_exit(node) && !proof->lambda_depth)
        doubt(proof, &proof->kernel->stageable, node, "it may return early");

    const Node *taken = NULL;
    if (is_settled_if(node, &taken)) {
        examine(proof, node->children.items[0]);
        return taken ? examine(proof, taken) : (Certain){0};
    }

    Certain certain = {0};
    Certain in_both = {~(Parameters)0, ~(Parameters)0};
    proof->lambda_depth += node->kind == CXCursor_LambdaExpr;
    for (size_t n = 0; n < node->children.count; n++) {
        const Certain child = examine(proof, node->children.items[n]);
        if (always_runs(node, n))
            certain = (Certain){certain.touched | child.touched, certain.assigned | child.assigned};
        else
            in_both = (Certain){in_both.touched & child.touched, in_both.assigned & child.assigned};
    }
    proof->lambda_depth -= node->kind == CXCursor_LambdaExpr;
    if (has_two_branches(node))
        certain = (Certain){certain.touched | in_both.touched, certain.assigned | in_both.assigned};

    const bool is_accumulator =
        node->children.count && has_role(proof, node->children.items[0], ROLE_REDUCE);
    if (clang_isExpression(node->kind) && touches_memory(node) && !is_accumulator)
        doubt(proof, &proof->kernel->elementwise, node, "it touches other memory");
    return certain;
}

/* Staging copies elements as bytes and assigns them whole. */
static bool is_plain_element(CXType type)
{
    const CXCursor declaration = clang_getTypeDeclaration(type);
    return is_integer(type) || is_floating(type) || type.kind == CXType_Enum ||
           (is_one_of(name_of(declaration), "__half __nv_bfloat16") &&
            equal(scope_of(declaration), "::"));
}

static void judge_arrays(const Proof *proof, Certain certain)
{
    enum { WIDEST_ELEMENT = 8 };
    Kernel *kernel = proof->kernel;
    for (size_t n = 0; n < kernel->parameters.count; n++) {
        Parameter *array = &kernel->parameters.items[n];
        const Parameters bit = (Parameters)1 << n;
        array->access =
            (proof->read & bit ? ACCESS_READ : 0) | (proof->written & bit ? ACCESS_WRITE : 0);
        if (!array->access || kernel->stageable.why)
            continue;
        const CXType pointer = type_of(proof->declarations.items[n]);
        const CXType element = clang_getCanonicalType(
            is_array(pointer) ? clang_getArrayElementType(pointer) : clang_getPointeeType(pointer));
        const char *why = NULL;
        if (!is_plain_element(element) || array->element_size > WIDEST_ELEMENT)
            why = format("the elements of '%s' are not plain numbers", array->name);
        else if (!(certain.touched & bit))
            why = format("'%s' is accessed only under a condition", array->name);
        else if ((proof->written & bit) && !(certain.assigned & bit))
            why = format("'%s' may be left unwritten", array->name);
        kernel->stageable = (Doubt){why, array->where};
    }
}

static Doubt doubt_from_outside(const Function *function, const Kernel *kernel)
{
    static const Effect hazards[] = {EFFECT_UNSEEN, EFFECT_ORDERED, EFFECT_MEMORY};
    for (size_t n = 0; n < COUNT_OF(hazards); n++) {
        const Witness *witness = &kernel->effects[hazards[n]];
        if (witness->count)
            return (Doubt){
                format(hazards[n] == EFFECT_UNSEEN ? "kgen cannot see into %s" : "it uses %s",
                       witness->items[witness->count - 1].callee),
                witness->items[witness->count - 1].where};
    }
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_INDEX && parameter->wrapped_in)
            return (Doubt){"its index is a class", parameter->where};
    if (kernel->rank != 1 || kernel->parameters.count > MOST_TRACKED || !function->tree)
        return (Doubt){kernel->rank != 1 ? "it has more than one index"
                                         : "it is too large to follow",
                       kernel->where};
    return (Doubt){0};
}

void find_element_accesses(const Unit *unit, const Function *function, Kernel *kernel)
{
    kernel->elementwise = doubt_from_outside(function, kernel);
    if (!kernel->elementwise.why) {
        Proof proof = {.unit = unit, .kernel = kernel};
        unsigned position = 0;
        EACH(parameter, kernel->parameters)
            PUSH(proof.declarations, parameter->role == ROLE_OBJECT
                                         ? clang_getNullCursor()
                                         : clang_Cursor_getArgument(function->cursor, position++));
        judge_arrays(&proof, examine(&proof, last_child(function->tree)));
    }
    if (kernel->elementwise.why)
        kernel->stageable = kernel->elementwise;
}

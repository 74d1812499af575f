/* The walk over one function's body: its calls, its own effects and its cost. */
#include "parse/call_graph.h"
#include "parse/read_back.h"

#include "parse/includes.h"

enum { SHORT_LOOP_ROUNDS = 8 };

static CXSourceLocation at(const Node *node)
{
    return clang_getCursorLocation(node->cursor);
}

static bool has_static_storage(CXCursor variable)
{
    return variable.kind == CXCursor_VarDecl &&
           (clang_Cursor_hasVarDeclGlobalStorage(variable) == 1 || is_shared(variable));
}

static bool is_constant(CXCursor variable)
{
    const CXType type = type_of(variable);
    return (clang_isConstQualifiedType(type) && !has_mutable_field(type)) ||
           has_child(variable, CXCursor_CUDAConstantAttr) || is_thread_variable(name_of(variable));
}

static bool is_foreign_pointer(const Node *node)
{
    return is_pointer_like(type_of(node->cursor)) && stripped(node)->kind != CXCursor_CXXThisExpr;
}

static bool is_true_array(const Node *node)
{
    node = stripped(node);
    return is_array(type_of(node->cursor)) &&
           (node->kind != CXCursor_DeclRefExpr ||
            clang_getCursorReferenced(node->cursor).kind != CXCursor_ParmDecl) &&
           node->kind != CXCursor_BinaryOperator && node->kind != CXCursor_ConditionalOperator;
}

/* libclang does not expose the __atomic built-ins; they are what has operands and a pointer. */
static bool is_atomic_built_in(const Node *node)
{
    return node->kind == CXCursor_UnexposedExpr && node->children.count > 1 &&
           is_pointer_like(type_of(node->children.items[0]->cursor));
}

/* A cast to a reference, which may drop const or reach past the object. A cast of a value has a
 * conversion between it and the object. */
static bool recasts_object(const Node *cast, const Node *operand)
{
    while (operand->kind == CXCursor_ParenExpr && operand->children.count)
        operand = last_child(operand);
    const CXType from = type_of(operand->cursor);
    const CXType to = type_of(cast->cursor);
    const bool is_value = operand->kind == CXCursor_UnexposedExpr || from.kind == CXType_Enum ||
                          to.kind == CXType_Enum;
    return to.kind != CXType_Void && !clang_equalTypes(from, to) &&
           (!is_value || clang_isConstQualifiedType(from));
}

bool touches_memory(const Node *node)
{
    const Node *operand = last_child(node);
    switch (node->kind) {
    case CXCursor_ArraySubscriptExpr:
        return !node->children.count || !is_true_array(node->children.items[0]);
    case CXCursor_UnaryOperator: /* takes an address or follows one */
        return is_pointer_like(type_of(node->cursor)) || (operand && is_foreign_pointer(operand));
    case CXCursor_BinaryOperator:
        return operand && type_of(operand->cursor).kind == CXType_MemberPointer;
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr: {
        const CXCursor named = clang_getCursorReferenced(node->cursor);
        if (has_static_storage(named))
            return !is_constant(named);
        return node->kind == CXCursor_MemberRefExpr &&
               (is_reference(type_of(named)) || (operand && is_foreign_pointer(operand)));
    }
    case CXCursor_CXXNewExpr:
    case CXCursor_CXXDeleteExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
        return true;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return operand && recasts_object(node, operand);
    default:
        return is_atomic_built_in(node);
    }
}

static void walk_children(Walk walk, const Node *node)
{
    EACH(child, node->children)
        walk_node(walk, *child);
}

static void use_static_variable(Walk walk, CXCursor variable, const Node *node)
{
    const char *name = name_of(variable);
    const bool is_thread_id =
        is_thread_variable(name) && is_in_library(clang_getCursorLocation(variable));
    if (is_thread_id)
        add_effects(walk, EFFECT(THREAD_ID), name, at(node));
    if (is_shared(variable))
        add_effects(walk, EFFECT(SHARED), format("__shared__ %s", name), at(node));
    const bool is_on_device = is_thread_id || is_shared(variable) || equal(name, "warpSize") ||
                              map_get(&walk.graph->symbols, identity_of(variable)) ||
                              has_device_mark(variable) ||
                              has_child(variable, CXCursor_CUDAConstantAttr);
    walk.function->is_device_only |= is_on_device && !walk.function->is_marked_host;
    if (may_be_read_back(variable))
        add_effects(walk, EFFECT(READ_BACK), name_of(variable), at(node));
    PUSH(walk.graph->variables, variable);
    if (!is_on_device && clang_isExpression(node->kind))
        use_host_variable(walk, variable, node);
}

static bool is_team(CXType type)
{
    return type.kind == CXType_Record &&
           equal(name_of(clang_getTypeDeclaration(type)), "kgen_team");
}

/* Other than by its fields' names, or by passing it on. */
static bool reads_whole_team(const Node *node)
{
    const Node *operand = last_child(node);
    return operand && clang_isExpression(operand->kind) && is_team(type_of(operand->cursor)) &&
           (node->kind == CXCursor_UnexposedDecl || node->kind == CXCursor_UnaryOperator ||
            node->kind == CXCursor_CXXNewExpr ||
            (is_cast(node->kind) && !is_team(type_of(node->cursor)) &&
             type_of(node->cursor).kind != CXType_Void) ||
            (node->kind == CXCursor_CallExpr && equal(name_of(node->cursor), "operator=")));
}

static void walk_name(Walk walk, const Node *node)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    if (is_function(named)) {
        add_call(walk, named, at(node));
    } else if (has_static_storage(named)) {
        use_static_variable(walk, named, node);
    } else if (named.kind == CXCursor_FieldDecl) {
        const bool is_teams = equal(name_of(clang_getCursorSemanticParent(named)), "kgen_team");
        if (is_teams && !is_one_of(name_of(named), "lane lanes"))
            add_effects(walk, EFFECT(THREAD_ID), format("the team's %s", name_of(named)), at(node));
    }
    if (node->kind == CXCursor_MemberRefExpr && node->children.count)
        walk_node(walk, node->children.items[0]);
}

static void walk_variable(Walk walk, const Node *node)
{
    const CXType type = type_of(node->cursor);
    if (has_static_storage(node->cursor))
        use_static_variable(walk, node->cursor, node);
    else if (node->kind == CXCursor_VarDecl && is_array(type))
        add_effects(walk, EFFECT(LOCAL_ADDRESS), format("the array '%s'", name_of(node->cursor)),
                    at(node));
    /* Shared memory is neither constructed nor destroyed. */
    if (is_shared(node->cursor))
        return;
    add_implicit_call(walk, IMPLICIT_DESTROY, type, at(node));
    if (has_cleanup(node))
        add_effects(walk, EFFECT(UNSEEN), "a cleanup function", at(node));
    if (clang_isConstQualifiedType(type) && is_constexpr(node->cursor))
        walk.times = 0;
    /* Its other children belong to its type, as in decltype(f()), and never run. */
    if (!is_null(clang_Cursor_getVarDeclInitializer(node->cursor)) && node->children.count)
        walk_node(walk, last_child(node));
}

/* A structured binding to a class may call its get<N>(). A library's only picks a field. */
static void walk_bindings(Walk walk, const Node *node)
{
    const Node *initialiser = last_child(node);
    const CXCursor bound = initialiser ? clang_getTypeDeclaration(type_of(initialiser->cursor))
                                       : clang_getNullCursor();
    Unit *unit = walk.graph->unit;
    if (is_class(bound) && !is_in_library(clang_getCursorLocation(bound)) &&
        mention(users_texts(unit), "tuple_size"))
        walk_namesakes(walk, "get", at(node));
    walk_children(walk, node);
}

static bool names_callee(const Node *call, CXCursor callee)
{
    EACH(child, call->children) {
        const Node *name = stripped(*child);
        if ((name->kind == CXCursor_DeclRefExpr || name->kind == CXCursor_MemberRefExpr) &&
            clang_equalCursors(clang_getCursorReferenced(name->cursor), callee))
            return true;
    }
    return false;
}

/* As in f, (f) and &f. */
static CXCursor function_named_by(const Node *node)
{
    node = stripped(node);
    if (node->kind == CXCursor_UnaryOperator && node->children.count)
        return function_named_by(last_child(node));
    const bool is_name = node->kind == CXCursor_DeclRefExpr || node->kind == CXCursor_MemberRefExpr;
    return is_name ? clang_getCursorReferenced(node->cursor) : clang_getNullCursor();
}

static void walk_call(Walk walk, const Node *node)
{
    CXCursor callee = clang_getCursorReferenced(node->cursor);
    if (!is_function(callee) && node->children.count)
        callee = function_named_by(node->children.items[0]);
    const bool is_returned = node->children.count &&
                             stripped(node->children.items[0])->kind == CXCursor_CallExpr &&
                             type_of(node->children.items[0]->cursor).kind == CXType_Pointer &&
                             callee.kind != CXCursor_Constructor && !names_callee(node, callee);
    if (!is_function(callee) || is_returned) {
        /* A trivial construction has no callee. */
        if (type_of(node->cursor).kind != CXType_Record || node->children.count)
            add_effects(walk, EFFECT(UNSEEN), "a call through a pointer", at(node));
    } else if (!names_callee(node, callee)) {
        add_call(walk, callee, at(node));
    }
    if (is_function(callee) && clang_Cursor_isDynamicCall(node->cursor))
        add_effects(walk, EFFECT(UNSEEN), format("an override of %s", name_of(callee)), at(node));
    add_implicit_call(walk, IMPLICIT_DESTROY, type_of(node->cursor), at(node));
    walk_children(walk, node);
}

static bool holds_label(const Node *node)
{
    EACH(child, node->children)
        if (holds_label(*child))
            return true;
    return node->kind == CXCursor_LabelStmt || node->kind == CXCursor_CaseStmt ||
           node->kind == CXCursor_DefaultStmt;
}

bool is_settled_if(const Node *node, const Node **taken)
{
    if (node->kind != CXCursor_IfStmt || node->children.count > 3)
        return false;
    long long holds = 0;
    const Node *condition = node->children.items[0];
    if (!clang_isExpression(condition->kind) || type_of(condition->cursor).kind != CXType_Bool ||
        !evaluate_integer(condition->cursor, &holds))
        return false;
    const size_t live = holds ? 1 : 2;
    const size_t dead = holds ? 2 : 1;
    *taken = live < node->children.count ? node->children.items[live] : NULL;
    return dead >= node->children.count || !holds_label(node->children.items[dead]);
}

static void walk_if(Walk walk, const Node *node)
{
    const Node *taken = NULL;
    const bool is_settled = is_settled_if(node, &taken);
    EACH(child, node->children) {
        Walk branch = walk;
        if (is_settled && child != node->children.items && *child != taken)
            branch.times = 0;
        walk_node(branch, *child);
    }
}

/* For `for (int k = A; k < B; ...)` with constant A and B; otherwise 0. */
static double constant_rounds(const Node *loop)
{
    if (loop->kind != CXCursor_ForStmt || loop->children.count != 4)
        return 0;
    const Node *counter = last_child(loop->children.items[0]);
    const Node *test = loop->children.items[1];
    long long first = 0;
    long long last = 0;
    if (!counter || counter->kind != CXCursor_VarDecl || test->children.count != 2 ||
        !evaluate_integer(counter->cursor, &first) ||
        !evaluate_integer(last_child(test)->cursor, &last))
        return 0;
    const double distance = (double)last - (double)first;
    return (distance < 0 ? -distance : distance) + (first < 0);
}

static void walk_loop(Walk walk, const Node *node)
{
    long long holds = 1;
    const bool runs_once = node->kind == CXCursor_DoStmt &&
                           evaluate_integer(last_child(node)->cursor, &holds) && !holds;
    const double rounds = runs_once ? 1 : constant_rounds(node);
    if (rounds == 0 || rounds > SHORT_LOOP_ROUNDS)
        add_effects(walk, EFFECT(LONG_LOOP), "a loop", at(node));
    if (!runs_once)
        add_effects(walk, EFFECT(CHOICE), "a loop", at(node));
    if (node->kind == CXCursor_CXXForRangeStmt && node->children.count > 1)
        add_implicit_call(walk, IMPLICIT_ITERATE,
                          type_of(node->children.items[node->children.count - 2]->cursor),
                          at(node));
    walk.times *= rounds > 0 ? rounds : SHORT_LOOP_ROUNDS;
    walk_children(walk, node);
}

/* The left side of an assignment is the one operand that is not converted to a value. */
static void count_cost(Walk walk, const Node *node, bool is_in_memory)
{
    Cost *cost = &walk.function->own_cost;
    const enum CXCursorKind around = node->parent ? node->parent->kind : CXCursor_InvalidCode;
    if (node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator)
        cost->arithmetic += walk.times * (is_floating(type_of(node->cursor)) ? 1 : 0.25);
    if (!is_in_memory || is_array(type_of(node->cursor)))
        return;
    if (around == CXCursor_BinaryOperator || around == CXCursor_CompoundAssignOperator)
        cost->stores += walk.times;
    if (around != CXCursor_BinaryOperator)
        cost->loads += walk.times;
}

/* Whether the node may keep an object that is private to one call in memory. Scalars and structs
 * that only pass through references are put in registers once the callee is inlined. */
static bool is_address_of_local(const Node *node)
{
    const CXType type = type_of(node->cursor);
    const Node *first = node->children.count ? node->children.items[0] : NULL;
    if (node->kind == CXCursor_MemberRefExpr || node->kind == CXCursor_InitListExpr)
        return is_array(type);
    if (node->kind == CXCursor_ConditionalOperator) /* a field that is chosen at run time */
        return first && last_child(node)->kind == CXCursor_MemberRefExpr &&
               !is_implicit(node->parent);
    if (node->kind == CXCursor_ArraySubscriptExpr) /* of a vector */
        return first && !is_pointer_like(type_of(first->cursor));
    if (is_cast(node->kind))
        return first && (stripped(last_child(node))->kind == CXCursor_CXXThisExpr ||
                         (touches_memory(node) && type.kind != CXType_Pointer));
    return node->kind == CXCursor_UnaryOperator && type.kind == CXType_Pointer &&
           last_child(node) && last_child(node)->kind != CXCursor_ArraySubscriptExpr;
}

static void note_memory(Walk walk, const Node *node)
{
    const bool is_in_memory = touches_memory(node);
    const CXType type = type_of(node->cursor);
    if (is_in_memory)
        add_effects(walk, EFFECT(MEMORY), "other memory", at(node));
    if (is_address_of_local(node))
        add_effects(walk, EFFECT(LOCAL_ADDRESS), "the address of a local variable", at(node));
    if (clang_isVolatileQualifiedType(type))
        add_effects(walk, EFFECT(ORDERED), "a volatile access", at(node));
    if (type.kind == CXType_Complex &&
        (node->kind == CXCursor_BinaryOperator || node->kind == CXCursor_CompoundAssignOperator))
        add_effects(walk, EFFECT(HOST_CODE), "arithmetic on _Complex", at(node));
    if (is_atomic_built_in(node))
        add_effects(walk, EFFECT(ORDERED), "an atomic operation", at(node));
    count_cost(walk, node, is_in_memory);
}

static bool makes_choice(const Node *node)
{
    const Node *taken = NULL;
    switch (node->kind) {
    case CXCursor_IfStmt:
        return !is_settled_if(node, &taken);
    case CXCursor_ConditionalOperator:
    case CXCursor_SwitchStmt:
        return true;
    case CXCursor_BinaryOperator: /* && and || are those of bools */
        return last_child(node) && type_of(last_child(node)->cursor).kind == CXType_Bool;
    case CXCursor_VarDecl: /* a table of pointers */
        return is_array(type_of(node->cursor));
    default: /* the last is GNU's `a ?: b` */
        return node->kind == CXCursor_UnexposedExpr && node->children.count > 1;
    }
}

void walk_node(Walk walk, const Node *node)
{
    if (node->is_cut_short) {
        add_effects(walk, EFFECT(UNSEEN), "an expression that nests too deeply", at(node));
        return;
    }
    if (clang_isExpression(node->kind))
        note_memory(walk, node);
    if (makes_choice(node))
        add_effects(walk, EFFECT(CHOICE), "a branch", at(node));
    if (reads_whole_team(node))
        add_effects(walk, EFFECT(THREAD_ID), "the whole team", at(node));
    walk.function->may_hide_statements |= may_hide_statement(node->kind);
    switch (node->kind) {
    case CXCursor_VarDecl:
    case CXCursor_ParmDecl:
        walk_variable(walk, node);
        break;
    case CXCursor_DeclRefExpr:
    case CXCursor_MemberRefExpr:
        walk_name(walk, node);
        break;
    case CXCursor_CallExpr:
        walk_call(walk, node);
        break;
    case CXCursor_IfStmt:
        walk_if(walk, node);
        break;
    case CXCursor_UnexposedDecl:
        walk_bindings(walk, node);
        break;
    case CXCursor_ForStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_GotoStmt:
        walk_loop(walk, node);
        break;
    case CXCursor_GCCAsmStmt:
        walk_assembly(walk, at(node));
        walk_children(walk, node);
        break;
    case CXCursor_InitListExpr:
        walk_braces(walk, node);
        walk_children(walk, node);
        break;
    case CXCursor_CXXNewExpr:
        walk_namesakes(walk, "operator new", at(node));
        walk_children(walk, node);
        break;
    case CXCursor_CXXDeleteExpr:
        walk_deletion(walk, clang_getPointeeType(type_of(last_child(node)->cursor)), at(node));
        walk_children(walk, node);
        break;
    case CXCursor_LambdaExpr: /* its body runs where it is called, and is walked from there */
        add_implicit_call(walk, IMPLICIT_COPY, type_of(node->cursor), at(node));
        add_implicit_call(walk, IMPLICIT_DESTROY, type_of(node->cursor), at(node));
        EACH(child, node->children)
            if (clang_isExpression((*child)->kind))
                walk_node(walk, *child);
        break;
    case CXCursor_UnaryExpr: /* sizeof and its kin */
        break;
    default:
        if (is_cast(node->kind) && node->children.count)
            walk_node(walk, last_child(node));
        else if (!clang_isDeclaration(node->kind))
            walk_children(walk, node);
    }
}

void walk_function(Walk walk)
{
    const CXCursor cursor = walk.function->cursor;
    const CXCursor owner = clang_getCursorSemanticParent(cursor);
    const bool is_constructor = cursor.kind == CXCursor_Constructor;
    const bool is_defaulted = clang_CXXMethod_isDefaulted(cursor);
    EACH(child, walk.function->tree->children)
        if ((is_constructor || !clang_isExpression((*child)->kind)) && !is_defaulted)
            walk_node(walk, *child);
    if (cursor.kind == CXCursor_Destructor)
        walk_parts(walk, IMPLICIT_DESTROY, owner);
    else if (is_defaulted && !clang_CXXConstructor_isDefaultConstructor(cursor))
        walk_parts(walk, is_constructor ? IMPLICIT_COPY : IMPLICIT_ASSIGN, owner);
    else if (is_constructor)
        walk_parts(walk, IMPLICIT_CONSTRUCT, owner);
    walk_blind_spots(walk);
}

#include "clang/in_place/bounds.h"

#include "clang/in_place/uses.h"
#include "clang/in_place/variable_summaries.h"
#include "clang/operators.h"
#include "clang/primitives.h"

#include <string.h>

enum { DEEPEST_CALL = 8 };

typedef struct {
    const HostFunction *function;
    const Unit *unit;
    Nest *nest;
} Check;

static bool is_store(const Check *check, const Node *node)
{
    const bool is_place = !is_null(variable_named(node)) || node->kind == CXCursor_MemberRefExpr ||
                          node->kind == CXCursor_ArraySubscriptExpr ||
                          node->kind == CXCursor_UnaryOperator;
    return is_place && use_of(check->unit, node, check->function->is_c).writes;
}

static bool is_pure_library_function(CXCursor function)
{
    const char *name = without(name_of(function), "__builtin_");
    return is_double_maths(name) || is_double_maths(slice(name, strlen(name) - 1)) ||
           is_one_of(name, "abs labs llabs min max clamp strlen expect") ||
           is_one_of(name, "size ssize at front back begin end data operator[] operator-") ||
           clang_CXXMethod_isConst(function) || is_constexpr(function);
}

/* The first node that may change more than the local variables of a function that is called. */
static const Node *effect_in(const Check *check, const Node *node, int depth)
{
    if (node->parent && is_store(check, node) &&
        (!depth || is_null(variable_named(node)) || !is_automatic(variable_named(node))))
        return node;
    if (node->kind == CXCursor_CallExpr) {
        const CXCursor callee = clang_getCursorReferenced(node->cursor);
        const CXCursor defined = clang_getCursorDefinition(callee);
        const bool is_pure =
            is_function(callee) &&
            (is_library_cursor(callee) || starts_with(name_of(callee), "__builtin_")
                 ? is_pure_library_function(callee)
                 : !is_null(defined) && depth < DEEPEST_CALL &&
                       !effect_in(check, tree_of(defined), depth + 1));
        if (!is_pure)
            return node;
    }
    const Node *effect = NULL;
    for (size_t n = 0; n < node->children.count && !effect; n++)
        effect = effect_in(check, node->children.items[n], depth);
    return effect;
}

/* The member, or else the variable, by which an access to memory is known; or the null cursor. */
static CXCursor key_of(const Check *check, const Node *node)
{
    if (node->kind == CXCursor_MemberRefExpr)
        return clang_getCursorReferenced(node->cursor);
    const char *sign =
        node->kind == CXCursor_UnaryOperator ? unary_operator_of(check->unit, node) : NULL;
    if (node->kind != CXCursor_ArraySubscriptExpr && !(sign && *sign == '*'))
        return clang_getNullCursor();
    const Node *base = stripped(node->children.items[0]);
    return is_null(variable_named(base)) ? key_of(check, base) : variable_named(base);
}

static const Node *store_like(const Check *check, const Node *node, CXCursor wanted, bool is_member)
{
    const CXCursor key = key_of(check, node);
    if (!is_null(key) && is_same_entity(key, wanted) &&
        (node->kind == CXCursor_MemberRefExpr) == is_member && is_store(check, node))
        return node;
    const Node *store = NULL;
    for (size_t n = 0; n < node->children.count && !store; n++)
        store = store_like(check, node->children.items[n], wanted, is_member);
    return store;
}

static void refuse_change(const Check *check, const Node *node, const char *name)
{
    error_at(location_of(check->unit, node->cursor),
             "the bounds of this loop use '%s', which its body changes", name);
    note_at(check->nest->loop->where,
            "compute the bounds in variables of their own, before the loop");
}

static void check_inputs(const Check *check, const Node *node, const Node *at);

/* check_bound() has followed the same calls, so this recursion ends. */
static void check_call(const Check *check, const Node *call, const Node *at)
{
    const CXCursor callee = clang_getCursorDefinition(clang_getCursorReferenced(call->cursor));
    if (!is_null(callee) && !is_library_cursor(callee))
        check_inputs(check, tree_of(callee), at);
    EACH(argument, call->children) {
        const CXCursor passed = variable_named(stripped(*argument));
        if (!is_null(passed) && is_pointer_like(type_of(passed)) &&
            pointee_of(type_of(passed)).kind != CXType_Record &&
            store_like(check, check->nest->body, passed, false))
            refuse_change(check, at, name_of(passed));
    }
}

/* A member of a temporary has no address. */
static bool is_call_result(const Node *node)
{
    while (node->kind == CXCursor_MemberRefExpr && node->children.count)
        node = stripped(node->children.items[0]);
    return node->kind == CXCursor_CallExpr;
}

static bool is_memory(const Check *check, const Node *node)
{
    return !is_null(key_of(check, node)) && !is_function(key_of(check, node)) &&
           !is_array(type_of(node->cursor));
}

/* Whether the node uses the name of a counter. The launch evaluates it where the counter would hide
 * that name. */
static bool is_hidden_by_counter(const Nest *nest, const Node *node)
{
    EACH(level, nest->levels)
        if (node->kind == CXCursor_DeclRefExpr &&
            equal(name_of(node->cursor), name_of(level->counted.counter)))
            return true;
    EACH(child, node->children)
        if (is_hidden_by_counter(nest, *child))
            return true;
    return false;
}

/* Whether it calls a method that returns a reference, as `sizes.back()` does. */
static bool is_element_of_container(const Node *node)
{
    const CXCursor callee = clang_getCursorReferenced(node->cursor);
    return node->kind == CXCursor_CallExpr && callee.kind == CXCursor_CXXMethod &&
           clang_getCanonicalType(clang_getCursorResultType(callee)).kind == CXType_LValueReference;
}

/* Whether this code, or what it calls, may change that member of any object. */
static bool may_change_member(const Check *check, const Node *node, CXCursor member,
                              CursorMap *seen)
{
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    if (node->kind == CXCursor_MemberRefExpr && is_same_entity(named, member) &&
        use_of(check->unit, node, check->function->is_c).may_write)
        return true;
    if (clang_isExpression(node->kind) && type_of(node->cursor).kind == CXType_Record &&
        is_same_class(type_of(node->cursor), type_of(clang_getCursorSemanticParent(member))) &&
        is_store(check, node) && use_of(check->unit, node, check->function->is_c).is_whole)
        return true;
    const CXCursor callee =
        node->kind == CXCursor_CallExpr ? clang_getCursorDefinition(named) : clang_getNullCursor();
    if (is_function(callee) && !is_library_cursor(callee) && !cursor_map_get(seen, callee)) {
        cursor_map_put(seen, callee, seen);
        if (may_change_member(check, tree_of(callee), member, seen))
            return true;
    }
    EACH(child, node->children)
        if (may_change_member(check, *child, member, seen))
            return true;
    return false;
}

/* The body may change the object through a pointer, which only a launch can tell. So have the
 * launch check, if it can safely take the object's address. */
static void watch_if_plain(const Check *check, const Node *node)
{
    const CXCursor named = variable_named(node);
    const UserFile *input = check->function->files->all.items;
    bool is_sure = is_implicit(node->parent) || node->parent->kind == CXCursor_ParenExpr;
    for (const Node *outer = node->parent; outer->kind != CXCursor_ForStmt; outer = outer->parent)
        is_sure &= outer->kind != CXCursor_ConditionalOperator;
    is_sure &= !is_hidden_by_counter(check->nest, node);
    if (!is_sure || clang_Cursor_isBitField(clang_getCursorReferenced(node->cursor)))
        return;
    const bool is_bare = !is_null(named) && !is_qualified(node);
    if (!is_bare && !is_written_out(check->function->files, clang_getCursorLocation(node->cursor)))
        return;
    if (is_null(named)
            ? is_call_result(node) && !is_element_of_container(node)
            : capture_of(check->nest, named) || !is_integer(value_type_of(named)) ||
                  clang_isConstQualifiedType(type_of(named)) || !is_exposed(check->function, named))
        return;
    CursorMap seen = {0};
    watch_object(check->nest,
                 is_bare ? name_of(named)
                         : code_on_one_line(input, whole_span(input, node->cursor)),
                 type_of(node->cursor),
                 node->kind == CXCursor_MemberRefExpr &&
                     !may_change_member(check, check->nest->body,
                                        clang_getCursorReferenced(node->cursor), &seen));
}

/* `at` is in the bound itself, where `node` may be in a function that it calls. */
static void check_inputs(const Check *check, const Node *node, const Node *at)
{
    const CXCursor named = variable_named(node);
    Capture *capture = is_null(named) ? NULL : capture_of(check->nest, named);
    const Location where = location_of(check->unit, at->cursor);
    if (node->kind == CXCursor_UnaryExpr)
        return;
    if (!is_null(named) && level_counted_by(check->nest, named)) {
        error_at(where, "collapse() needs independent bounds, but this one depends on '%s'",
                 name_of(named));
        note_at(
            check->nest->loop->where,
            "collapse fewer loops, or use the widest bounds and test the real ones in the body");
    } else if (capture &&
               (capture->outer.passing == PASSED_NOT || capture->outer.passing == PASSED_RESULT)) {
        refuse_change(check, at, name_of(named));
    } else if (capture && capture->outer.may_change) {
        capture->outer.shared = (Reason){"the loop's bounds use it here", where};
    } else if (is_memory(check, node) && store_like(check, check->nest->body, key_of(check, node),
                                                    node->kind == CXCursor_MemberRefExpr)) {
        refuse_change(check, at, name_of(key_of(check, node)));
    } else if (node == at &&
               (is_memory(check, node) || !is_null(named) || is_element_of_container(node))) {
        watch_if_plain(check, node);
    }
    if (node->kind == CXCursor_CallExpr)
        check_call(check, node, at);
    EACH(child, node->children)
        check_inputs(check, *child, node == at ? *child : at);
}

static void check_bound(const Check *check, const Node *bound)
{
    const Node *effect = bound ? effect_in(check, bound, 0) : NULL;
    if (effect) {
        error_at(location_of(check->unit, effect->cursor),
                 "this bound may have a side effect, but a launch evaluates it only once");
        note_at(check->nest->loop->where, "compute it in a variable, before the loop");
    } else if (bound) {
        check_inputs(check, bound, bound);
    }
}

/* What the first clause gives the counter, if it does nothing else; or NULL. */
static const Node *first_value(const Check *check, const Level *level)
{
    const Node *start = level->start;
    if (start && start->kind == CXCursor_DeclStmt && start->children.count == 1 &&
        is_same_entity(last_child(start)->cursor, level->counted.counter) &&
        !is_null(clang_Cursor_getVarDeclInitializer(level->counted.counter)))
        return last_child(last_child(start));
    if (!start || start->kind != CXCursor_BinaryOperator)
        return NULL;
    const Node *target = without_parentheses(start->children.items[0]);
    return !is_null(variable_named(target)) &&
                   is_same_entity(variable_named(target), level->counted.counter) &&
                   is_store(check, target)
               ? last_child(start)
               : NULL;
}

void check_bounds(const HostFunction *function, Nest *nest)
{
    const Check check = {function, function->files->unit, nest};
    EACH(level, nest->levels) {
        check_bound(&check, level->counted.limit);
        check_bound(&check, level->counted.amount);
        if (level == nest->levels.items)
            continue;
        if (first_value(&check, level))
            check_bound(&check, first_value(&check, level));
        else
            error_at(location_of(check.unit, level->node->cursor),
                     "the first clause of an inner loop of collapse() must set its counter and do "
                     "nothing else");
    }
}

#include "clang/in_place/uses.h"

#include "clang/operators.h"

#include <string.h>

bool is_member_of_this(const Node *node)
{
    if (node->kind != CXCursor_MemberRefExpr)
        return false;
    /* libclang hides an implicit `this`, but not its conversion to a base. */
    const Node *object = node->children.count ? node->children.items[0] : NULL;
    while (object && object->kind == CXCursor_UnexposedExpr)
        object = last_child(object);
    return !object || !clang_isExpression(object->kind) ||
           (object->kind == CXCursor_CXXThisExpr &&
            clang_equalLocations(clang_getCursorLocation(object->cursor),
                                 clang_getCursorLocation(node->cursor)));
}

bool is_qualified(const Node *name)
{
    return !clang_equalLocations(cursor_start(name->cursor), clang_getCursorLocation(name->cursor));
}

CXType value_type_of(CXCursor variable)
{
    return clang_getCanonicalType(referred(type_of(variable)));
}

CXCursor variable_named(const Node *node)
{
    if (node->kind != CXCursor_DeclRefExpr && !is_member_of_this(node))
        return clang_getNullCursor();
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    /* A structured binding is unexposed. */
    return named.kind == CXCursor_VarDecl || named.kind == CXCursor_ParmDecl ||
                   named.kind == CXCursor_FieldDecl || named.kind == CXCursor_UnexposedDecl
               ? named
               : clang_getNullCursor();
}

void list_mentions(const Node *node, Nodes *mentions)
{
    if (!is_null(variable_named(node)))
        PUSH(*mentions, node);
    EACH(child, node->children)
        list_mentions(*child, mentions);
}

bool is_array_variable(CXCursor variable)
{
    const CXType type = type_of(variable);
    return is_array(value_type_of(variable)) &&
           (variable.kind != CXCursor_ParmDecl || is_reference(type));
}

bool is_automatic(CXCursor variable)
{
    return !is_reference(type_of(variable)) &&
           (variable.kind == CXCursor_ParmDecl ||
            (variable.kind == CXCursor_VarDecl && !clang_Cursor_hasVarDeclGlobalStorage(variable)));
}

static bool is_array_object(const Node *node)
{
    const CXCursor named = variable_named(without_parentheses(node));
    return is_null(named) ? is_array(type_of(node->cursor)) : is_array_variable(named);
}

/* The next node outwards that is the same object or a part of it; or NULL. */
static const Node *enclosing_access(const Unit *unit, const Node *node, bool is_c)
{
    const Node *parent = node->parent;
    const bool is_record = type_of(node->cursor).kind == CXType_Record;
    if (parent->kind == CXCursor_ParenExpr ||
        (parent->kind == CXCursor_ConditionalOperator && node != parent->children.items[0]))
        return parent;
    if (parent->kind == CXCursor_MemberRefExpr && is_record)
        return clang_getCursorReferenced(parent->cursor).kind == CXCursor_FieldDecl ? parent : NULL;
    if (!is_implicit(parent))
        return NULL;
    if (is_array_object(node))
        return parent->parent->kind == CXCursor_ArraySubscriptExpr ||
                       is_unary(unit, parent->parent, "*")
                   ? parent->parent
                   : NULL;
    /* To a base class. */
    return is_record && !is_c && !clang_isConstQualifiedType(type_of(parent->cursor)) ? parent
                                                                                      : NULL;
}

/* `address` leads to the object. */
static Use use_of_address(const Node *address, Use use)
{
    bool is_const = false;
    for (const Node *at = address; at == address || at->kind == CXCursor_ParenExpr ||
                                   at->kind == CXCursor_ConditionalOperator || is_implicit(at);
         at = at->parent)
        is_const |= clang_isConstQualifiedType(pointee_of(type_of(at->cursor)));
    use.reads = use.binds = use.escapes = true;
    use.may_write = !is_const;
    return use;
}

static bool may_hold_address(CXType type)
{
    type = innermost_element(type);
    if (type.kind != CXType_Record)
        return type.kind == CXType_Pointer || is_reference(type);
    const Cursors fields = fields_of(type);
    EACH(field, fields)
        if (may_hold_address(type_of(*field)))
            return true;
    return has_bases(type);
}

/* A call is assumed not to keep a const reference, unless it builds or returns something that could
 * hold it. */
static bool may_keep_reference(const Node *user, CXType bound)
{
    if (user->kind == CXCursor_MemberRefExpr)
        user = user->parent;
    if (user->kind != CXCursor_CallExpr)
        return true;
    const CXCursor callee = clang_getCursorReferenced(user->cursor);
    const CXType result = clang_getCanonicalType(clang_getCursorResultType(callee));
    if (callee.kind == CXCursor_Constructor)
        return !is_same_class(type_of(user->cursor), bound) &&
               may_hold_address(type_of(user->cursor));
    if (!is_reference(result))
        return may_hold_address(result);
    if (user->parent->kind == CXCursor_CallExpr && is_similar(referred(result), bound))
        return may_keep_reference(user->parent, bound);
    /* As `std::max(t, u) + 1` reads it at once, and `out << t` returns something else. */
    return is_similar(referred(result), bound) &&
           (!is_implicit(user->parent) ||
            clang_isConstQualifiedType(type_of(user->parent->cursor)));
}

/* As `for (double x : weights)` does with a container of the library. */
static bool only_reads_range(const Node *loop, const Node *range)
{
    if (loop->kind != CXCursor_CXXForRangeStmt || loop->children.items[0]->kind != CXCursor_VarDecl)
        return false;
    const CXType element = type_of(loop->children.items[0]->cursor);
    return is_library_cursor(clang_getTypeDeclaration(type_of(range->cursor))) &&
           (!is_reference(element) || clang_isConstQualifiedType(referred(element)));
}

static Use use_by(const Unit *unit, const Node *user, Use use, bool is_c)
{
    const bool is_first = use.access == user->children.items[0];
    const CXType type = type_of(user->cursor);
    if (user->kind == CXCursor_UnaryExpr || (is_cast(user->kind) && type.kind == CXType_Void))
        return use;
    if (is_unary(unit, user, "&") || (is_implicit(user) && is_array_object(use.access)))
        return use_of_address(user, use);
    use.reads = true;
    if (only_reads_range(user, use.access)) {
        use.binds = true;
        return use;
    }
    /* The length of an array, which has no conversion around it. */
    if ((clang_isDeclaration(user->kind) || (is_c && is_cast(user->kind))) && !is_reference(type) &&
        is_integer(type_of(use.access->cursor)))
        return use;
    if (is_implicit(user)) {
        /* A conversion that adds const leaves the object, and a reference binds to it. */
        use.binds = !is_c && clang_isConstQualifiedType(type);
        use.escapes = use.binds && may_keep_reference(user->parent, type);
        return use;
    }
    const char *spelling = user->kind == CXCursor_BinaryOperator ? binary_operator_of(unit, user)
                           : user->kind == CXCursor_CallExpr     ? name_of(user->cursor)
                                                                 : NULL;
    const bool assigns = is_first && spelling && is_one_of(spelling, "= operator=");
    use.writes = assigns || (is_first && user->kind == CXCursor_CompoundAssignOperator) ||
                 is_unary(unit, user, "++") || is_unary(unit, user, "--");
    use.reads = !assigns;
    use.may_write = use.writes || !clang_isConstQualifiedType(type_of(use.access->cursor));
    use.binds = !use.writes && user->kind != CXCursor_BinaryOperator;
    use.escapes =
        use.binds && (use.may_write || may_keep_reference(user, type_of(use.access->cursor)));
    return use;
}

Use use_of(const Unit *unit, const Node *node, bool is_c)
{
    Use use = {.access = node, .is_whole = true};
    bool is_chosen = false;
    for (const Node *outer; (outer = enclosing_access(unit, use.access, is_c));
         use.access = outer) {
        use.is_whole &= outer->kind == CXCursor_ParenExpr;
        is_chosen |= outer->kind == CXCursor_ConditionalOperator;
    }
    use = use_by(unit, use.access->parent, use, is_c);
    use.reads |= is_chosen;
    use.writes &= !is_chosen;
    return use;
}

bool may_store_through(const Unit *unit, const Node *name, bool is_c)
{
    const Node *user = name->parent;
    while (user->kind == CXCursor_ParenExpr || is_implicit(user))
        user = user->parent;
    const bool follows =
        user->kind == CXCursor_MemberRefExpr
            ? clang_getCursorReferenced(user->cursor).kind == CXCursor_FieldDecl
            : user->kind == CXCursor_ArraySubscriptExpr || is_unary(unit, user, "*");
    return !follows || use_of(unit, user, is_c).may_write;
}

bool is_forwarded(const Node *argument)
{
    if (argument->parent->kind != CXCursor_CallExpr)
        return false;
    const CXCursor pattern =
        clang_getSpecializedCursorTemplate(clang_getCursorReferenced(argument->parent->cursor));
    return pattern.kind == CXCursor_FunctionTemplate && is_library_cursor(pattern) &&
           strstr(type_text(clang_getCursorType(pattern)), "&&");
}

bool is_non_public(CXCursor declaration)
{
    const enum CX_CXXAccessSpecifier access = clang_getCXXAccessSpecifier(declaration);
    return access == CX_CXXPrivate || access == CX_CXXProtected;
}

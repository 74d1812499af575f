#include "clang/c/maths.h"

#include "clang/c/types.h"
#include "clang/expansions.h"
#include "clang/primitives.h"

static const char never_generic[] = "abs div isinf modf sincos j0 j1 jn y0 y1 yn";

static bool has_overloads(const char *name)
{
    return is_double_maths(name) || is_one_of(name, "abs div isinf scalbln nexttoward");
}

/* The name of the library function that the node refers to, even if the call is ambiguous;
 * otherwise "". */
static const char *library_name(const Node *name)
{
    CXCursor named = clang_getCursorReferenced(name->cursor);
    if (name->children.count == 1 && last_child(name)->kind == CXCursor_OverloadedDeclRef)
        named = clang_getOverloadedDecl(last_child(name)->cursor, 0);
    else if (name->children.count)
        return "";
    return !is_null(named) && named.kind != CXCursor_VarDecl && is_library_cursor(named)
               ? name_of(named)
               : "";
}

static const Node *user_of(const Node **node)
{
    while ((*node)->parent->kind == CXCursor_ParenExpr)
        *node = (*node)->parent;
    return (*node)->parent;
}

static bool is_kept_as_float(const Unit *unit, const Node *call)
{
    const Node *user = user_of(&call);
    if (user->kind == CXCursor_VarDecl)
        return clang_getCursorType(user->cursor).kind != CXType_Auto &&
               clang_equalCursors(clang_Cursor_getVarDeclInitializer(user->cursor), call->cursor);
    return user->kind == CXCursor_ReturnStmt || equal(binary_spelling(unit, user), "=");
}

/* Whether only its value counts, because nothing is computed in its type. */
static bool is_only_read(const Unit *unit, const Node *call)
{
    const Node *user = user_of(&call);
    if (is_one_of(binary_spelling(unit, user), "< <= > >= == !="))
        return is_floating(
            type_of(stripped(user->children.items[call == user->children.items[0]])->cursor));
    return is_implicit(user) ||
           (user->kind == CXCursor_CallExpr && !is_complex_operator(user) &&
            !is_implicit_constructor(user)) ||
           (is_cast(user->kind) && call == last_child(user)) || is_kept_as_float(unit, call);
}

/* Whether the float overload gives the same result as C's call in double. It then stays, since it
 * is faster. */
static bool is_same_in_float(const Unit *unit, const Node *call, const char *name)
{
    if (is_one_of(name, "lround llround lrint llrint ilogb"))
        return true;
    if (type_of(call->cursor).kind != CXType_Float)
        return false;
    if (equal(name, "sqrt"))
        return is_kept_as_float(unit, call);
    return is_one_of(name, "fabs fmin fmax floor ceil trunc round rint nearbyint copysign fmod") &&
           is_only_read(unit, call);
}

/* C's isinf gives -1 for minus infinity. */
static bool is_used_as_number(const Node *call)
{
    const Node *user = user_of(&call);
    if (type_of(call->cursor).kind != CXType_Bool)
        return !is_implicit(user) || type_of(user->cursor).kind != CXType_Bool;
    return clang_isExpression(user->kind) && type_of(user->cursor).kind != CXType_Bool &&
           (user->kind != CXCursor_ConditionalOperator || call != user->children.items[0]);
}

/* What the arguments are before C++ converts them. */
typedef struct {
    bool has_float, has_long_double, has_double, has_unknown;
    bool has_wide_integer; /* one that int does not hold */
} Arguments;

static Arguments arguments_of(const Node *call)
{
    Arguments all = {0};
    for (size_t n = 1; n < call->children.count; n++) {
        const CXType type = type_of(stripped(call->children.items[n])->cursor);
        const CInteger integer = c_promoted(c_integer_of_type(type));
        all.has_float |= type.kind == CXType_Float;
        all.has_double |= type.kind == CXType_Double;
        all.has_long_double |= type.kind == CXType_LongDouble;
        all.has_wide_integer |= type.kind != CXType_Enum
                                    ? integer.bits > INT_BITS || integer.is_unsigned
                                    : type_of(call->cursor).kind != CXType_Int;
        all.has_unknown |= !integer.bits && !is_floating(type) && !is_pointer_like(type);
    }
    return all;
}

static bool differs(const Unit *unit, const Node *call, const char *name, bool is_generic)
{
    const Arguments all = arguments_of(call);
    const bool is_ambiguous = call->kind != CXCursor_CallExpr;
    if (all.has_unknown)
        return false;
    if (is_one_of(name, "abs div"))
        return all.has_float || all.has_double || all.has_long_double || all.has_wide_integer;
    if (equal(name, "isinf"))
        return !is_ambiguous && is_used_as_number(call);
    /* nvcc has overloads such as pow(float, int), so it is not the result's type that tells. */
    if (is_generic)
        return all.has_float && type_of(call->cursor).kind == CXType_Double;
    if (all.has_double && !all.has_long_double && type_of(call->cursor).kind == CXType_Double)
        return false;
    return is_ambiguous || all.has_long_double ||
           (all.has_float && !is_same_in_float(unit, call, name));
}

const Include *find_tgmath(const Unit *unit)
{
    EACH(include, unit->parsed.includes)
        if (include->is_written_by_user && equal(include->name, "tgmath.h"))
            return include;
    return NULL;
}

/* The first #include of the file; NULL for INPUT. */
static const Include *inclusion_of(const Unit *unit, CXFile file)
{
    if (clang_File_isEqual(file, unit->parsed.input))
        return NULL;
    EACH(include, unit->parsed.includes)
        if (!include->is_system && clang_File_isEqual(include->file, file))
            return include;
    return NULL;
}

/* Whether the location comes after the #include. They are compared in the innermost file that holds
 * both, and what -include reads comes first. */
static bool follows(const Unit *unit, CXSourceLocation location, const Include *include)
{
    for (;;) {
        CXFile file = file_of(location);
        for (const Include *outer = include; outer; outer = inclusion_of(unit, outer->from)) {
            if (!outer->from)
                return true;
            if (file && clang_File_isEqual(outer->from, file))
                return offset_at(unit, location) >= span_of(unit, outer->cursor).start;
        }
        const Include *around = file ? inclusion_of(unit, file) : NULL;
        if (!around || !around->from)
            return false;
        location = clang_getCursorLocation(around->cursor);
    }
}

void find_maths_conversion(const Unit *unit, const Node *node, const Include *tgmath,
                           Conversions *found)
{
    /* A call that libclang rejects is an unexposed node. */
    if ((node->kind != CXCursor_CallExpr && node->kind != CXCursor_UnexposedExpr) ||
        node->children.count < 2)
        return;
    const Node *callee = stripped(node->children.items[0]);
    const char *name = callee->kind == CXCursor_DeclRefExpr ? library_name(callee) : "";
    if (!has_overloads(name))
        return;
    /* Parentheses keep a macro of <tgmath.h> from expanding. */
    const bool is_generic = tgmath && !is_one_of(name, never_generic) &&
                            callee->parent->kind != CXCursor_ParenExpr &&
                            follows(unit, clang_getCursorLocation(node->cursor), tgmath);
    const bool is_different = differs(unit, node, name, is_generic);
    if (is_different || !is_generic)
        PUSH(*found,
             {.node = callee,
              .form = FORM_NAME,
              .text = C_MATHS_PREFIX,
              .fixes_error =
                  is_different && (node->kind != CXCursor_CallExpr || is_one_of(name, "abs div")),
              .difference = is_different ? DIFFERS_OFTEN : DIFFERS_NEVER,
              .problem = format("C++ would call another '%s' here than C does", name),
              .fix = equal(name, "isinf") ? "compare its result with 0, or put '!!' before it"
                     : equal(name, "div") ? "cast the arguments to 'int', or call 'ldiv'"
                     : equal(name, "abs")
                         ? "cast the argument to 'int', or call 'fabs' or 'labs'"
                         : format("cast the argument to 'double', or call '%sf'", name)});
}

static bool is_users_name(Nodes nodes, const Unit *unit, const char *name, enum CXCursorKind kind)
{
    EACH(node, nodes)
        if ((*node)->kind == kind && equal(name_of((*node)->cursor), name))
            return true;
    EACH(function, unit->parsed.functions)
        if (function->kind == kind && equal(name_of(*function), name))
            return true;
    return false;
}

static void define_macro(Unit *unit, Nodes nodes, const char *name, bool renames)
{
    /* A macro would rewrite the user's own prototype. A member is renamed along with its calls. */
    renames |= is_users_name(nodes, unit, name, CXCursor_FieldDecl);
    if (strings_contain(unit->c.renamed, name) ||
        is_users_name(nodes, unit, name, CXCursor_FunctionDecl) ||
        map_get(&unit->parsed.macros, name) || would_macro_show(unit, name, !renames))
        return;
    strings_add_once(&unit->c.functions, name);
    strings_add_once(renames ? &unit->c.renamed : &unit->c.macros, name);
}

void define_maths_macro(Unit *unit, Nodes nodes, const char *name)
{
    define_macro(unit, nodes, name, false);
}

void resolve_hidden_call(Unit *unit, Nodes nodes, const char *name)
{
    /* Parentheses, as in `(abs)(x)`, keep a macro with parameters from expanding. */
    if (has_overloads(name) && (!find_tgmath(unit) || is_one_of(name, never_generic)))
        define_macro(unit, nodes, name, strings_contain(unit->c.macros, name));
}

void define_maths(Unit *unit, Conversions conversions, Nodes nodes)
{
    Strings unwritten = {0};
    EACH(conversion, conversions)
        if (conversion->form == FORM_NAME && conversion->difference)
            strings_add_once(conversion->is_written ? &unit->c.functions : &unwritten,
                             library_name(conversion->node));
    EACH(name, unwritten)
        if (!find_tgmath(unit) || is_one_of(*name, never_generic))
            define_maths_macro(unit, nodes, *name);
}

#include "clang/c/own_functions.h"

#include "clang/c/types.h"

static const char overloaded_names[] =
    "min max umin umax llmin llmax ullmin ullmax rsqrt rsqrtf rcbrt rcbrtf rhypot rhypotf norm3d* "
    "norm4d* rnorm3d* rnorm4d* normcdf* erfinv* erfcinv* erfcx* sinpi* cospi* sincospi* "
    "cyl_bessel_i* fdividef";

static bool is_numeric(CXType type)
{
    return is_integer(type) || is_floating(type);
}

/* Whether it is the only one of its name. C++ that overloads min for a short may rely on CUDA's for
 * the other types, so that does not count. */
static bool stands_alone(const Unit *unit, CXCursor function)
{
    const CXType first = clang_getCanonicalType(clang_getArgType(type_of(function), 0));
    EACH(other, unit->parsed.functions)
        if (equal(name_of(*other), name_of(function)) && !is_same_entity(*other, function) &&
            !is_class(clang_getCursorSemanticParent(*other)))
            return false;
    return is_numeric(first) &&
           (is_c_input(unit) || clang_Type_getSizeOf(first) >= (long long)sizeof(int));
}

Cursors find_own_functions(const Unit *unit)
{
    Cursors found = {0};
    Map seen = {0};
    if (ends_with(unit->source.path, ".cu") || ends_with(unit->source.path, ".cuh") ||
        ends_with(unit->source.path, ".hip"))
        return found;
    EACH(function, unit->parsed.functions) {
        const char *name = name_of(*function);
        if (function->kind != CXCursor_FunctionDecl || !is_one_of(name, overloaded_names) ||
            clang_getCursorSemanticParent(*function).kind == CXCursor_Namespace ||
            map_get(&seen, name))
            continue;
        map_put(&seen, name, &seen);
        if (stands_alone(unit, *function))
            PUSH(found, *function);
    }
    return found;
}

/* Whether the call could mean the user's function, unlike std::max or a member. */
static bool may_call(const Node *call, CXCursor function)
{
    const CXCursor callee = clang_getCursorReferenced(call->cursor);
    return equal(name_of(callee), name_of(function)) && callee.kind == CXCursor_FunctionDecl &&
           clang_getCursorSemanticParent(callee).kind != CXCursor_Namespace &&
           (int)call->children.count == clang_getNumArgTypes(type_of(function)) + 1;
}

void find_argument_casts(Cursors functions, const Node *node, Conversions *found)
{
    EACH(function, functions) {
        if (node->kind != CXCursor_CallExpr || !may_call(node, *function))
            continue;
        for (unsigned n = 1; n < node->children.count; n++) {
            const CXType wanted =
                clang_getCanonicalType(clang_getArgType(type_of(*function), n - 1));
            const Node *argument = stripped(node->children.items[n]);
            const CXType given = type_of(argument->cursor);
            if (!is_numeric(wanted) || wanted.kind == CXType_Enum ||
                (!is_numeric(given) && given.kind != CXType_Enum))
                continue;
            const char *type = type_text(wanted);
            PUSH(*found,
                 {.node = argument,
                  .form = FORM_CAST,
                  .text = format("(%s)", type),
                  .difference = given.kind == wanted.kind ? DIFFERS_NEVER : DIFFERS_OFTEN,
                  .problem = format("this argument would choose the backend's '%s', not yours",
                                    name_of(*function)),
                  .fix = format("cast it to '%s', or rename the function", type)});
        }
    }
}

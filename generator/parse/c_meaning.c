/* What a .c file holds that libclang takes as C++, but that has another meaning there or none. */
#include "parse/reading.h"

#include "parse/types.h"

static void check_call(const Unit *unit, CXCursor call)
{
    const CXCursor callee = clang_getCursorReferenced(call);
    if (!is_function(callee) || clang_Cursor_getNumArguments(call) < 1 ||
        !is_in_library(clang_getCursorLocation(callee)))
        return;
    const char *name = name_of(callee);
    const CXType result = type_of(call);
    const char *type = plain_type_text(result);
    const Location where = location_of(unit, call);
    if (equal(name, "abs") && result.kind != CXType_Int) {
        warn_at(WARNING_C_MEANING, where,
                "in C this 'abs' converts its argument to int, but kgen compiles C as C++, where "
                "it stays '%s'",
                type);
        note_at(where, "call '%s', or cast the argument to int",
                result.kind == CXType_Float ? "fabsf"
                : is_floating(result)       ? "fabs"
                                            : "llabs");
    } else if (is_double_maths(name) && is_floating(result) && result.kind != CXType_Double) {
        warn_at(WARNING_C_MEANING, where,
                "in C this '%s' computes in double, but kgen compiles C as C++, where it computes "
                "in %s",
                name, type);
        note_at(where, "call '%s%s', or cast the argument to double", name,
                result.kind == CXType_Float ? "f" : "l");
    }
}

static bool has_variable_length(CXType type)
{
    if (type.kind == CXType_Pointer)
        return has_variable_length(clang_getPointeeType(type));
    return type.kind == CXType_VariableArray ||
           (is_array(type) && has_variable_length(clang_getArrayElementType(type)));
}

/* Clang takes these in C++ too, but g++ and nvcc do not. */
static void check_parameter(const Unit *unit, CXCursor parameter)
{
    if (!has_variable_length(type_of(parameter)))
        return;
    const Location where = location_of(unit, parameter);
    error_at(where, "parameter '%s' is an array of variable length", name_of(parameter));
    note_at(where, "kgen compiles C as C++, as GPU compilers do: write an array parameter as a "
                   "pointer, as in 'float *restrict x'");
}

static enum CXChildVisitResult visit(CXCursor cursor, CXCursor parent, CXClientData unit)
{
    (void)parent;
    if (cursor.kind == CXCursor_CallExpr)
        check_call(unit, cursor);
    if (cursor.kind == CXCursor_ParmDecl)
        check_parameter(unit, cursor);
    return CXChildVisit_Recurse;
}

void remove_register(const Unit *unit, Module *module)
{
    EACH(token, unit->source.tokens)
        if (equal(token->text, "register") && !token->is_in_directive)
            PUSH(
                module->edits,
                {.kind = EDIT_REMOVE, .offset = token->start, .length = token->end - token->start});
}

void check_c_meaning(const Unit *unit)
{
    EACH(function, unit->parsed.functions)
        clang_visitChildren(*function, visit, (CXClientData)unit);
}

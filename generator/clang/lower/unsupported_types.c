#include "clang/lower/unsupported_types.h"

#include "clang/device_types.h"
#include "clang/operators.h"

#include <string.h>

static const char *in_value(Unit *unit, const Node *node)
{
    return clang_isExpression(node->kind) ? long_double_in(unit, referred(type_of(node->cursor)))
                                          : NULL;
}

static CXSourceLocation in_file(const Unit *unit, CXSourceLocation location)
{
    CXFile file = NULL;
    unsigned offset = 0;
    clang_getFileLocation(location, &file, NULL, NULL, &offset);
    return clang_getLocationForOffset(unit->parsed.tu, file, offset);
}

/* Its tokens, or those of the macro call that gives it, and then the macros that they name. */
static const char *spelling_of(const Unit *unit, CXCursor cursor)
{
    CXTranslationUnit tu = unit->parsed.tu;
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(tu,
                   clang_getRange(in_file(unit, clang_getRangeStart(extent)),
                                  in_file(unit, clang_getRangeEnd(extent))),
                   &tokens, &count);
    Strings parts = {0};
    for (unsigned n = 0; n < count; n++)
        PUSH(parts, take_string(clang_getTokenSpelling(tu, tokens[n])));
    clang_disposeTokens(tu, tokens, count);
    const Strings words = with_macros(unit, parts);
    EACH(word, words) {
        const CXCursor *macro = map_get(&unit->parsed.macros, *word);
        if (macro)
            PUSH(parts, join(tokens_of(unit, *macro), " "));
    }
    return format(" %s ", join(parts, " "));
}

/* Searches the operand of sizeof, alignof or offsetof. libclang shows only the names in a type
 * there, not its keywords or its stars. */
static const char *in_measure(Unit *unit, const Node *node)
{
    const char *found = NULL;
    EACH(child, node->children)
        found = found ? found : long_double_in(unit, referred(type_of((*child)->cursor)));
    if (node->children.count && (!found || clang_isExpression(last_child(node)->kind)))
        return found;
    const char *text = spelling_of(unit, node->cursor);
    long long bytes = 0;
    if (node->kind == CXCursor_UnaryExpr &&
        (strstr(text, " * ) ") || strstr(text, " * const ) ")) &&
        evaluate_integer(node->cursor, &bytes) && bytes == POINTER_TYPE.size)
        return NULL;
    const bool is_spelled = strstr(text, " long double ") || strstr(text, " double long ");
    return found || !is_spelled ? found : "long double";
}

static const char *in_pointer_step(Unit *unit, const Node *node)
{
    EACH(child, node->children) {
        const CXType type = type_of((*child)->cursor);
        const char *found = is_pointer_like(type) ? long_double_in(unit, pointee_of(type)) : NULL;
        if (!found)
            continue;
        const char *spelling = node->kind == CXCursor_UnaryOperator
                                   ? unary_operator_of(unit, node)
                                   : binary_operator_of(unit, node);
        if (!spelling || is_one_of(spelling, "+ - += -= ++ --"))
            return found;
    }
    return NULL;
}

/* A value is judged where it becomes another type: the compiler folds `(double)(M_PIl / 2)`. */
static const char *in_operands(Unit *unit, const Node *node)
{
    if (in_value(unit, node))
        return NULL;
    EACH(child, node->children) {
        const char *found = in_value(unit, *child);
        /* Braces are shown without their conversions. */
        const Node *folded = node->kind == CXCursor_InitListExpr ? *child : node;
        if (found && !(clang_isExpression(folded->kind) && is_constant_number(folded->cursor)))
            return found;
    }
    return NULL;
}

static const char *in_variable(Unit *unit, const Node *node)
{
    const CXType type = type_of(node->cursor);
    const bool is_folded = type.kind == CXType_LongDouble && clang_isConstQualifiedType(type) &&
                           is_constant_number(node->cursor);
    return is_folded ? NULL : long_double_in(unit, referred(type));
}

static const char *long_double_used_by(Lowering *lowering, const Node *node)
{
    Unit *unit = lowering->table->unit;
    const bool is_offsetof = node->kind == CXCursor_UnexposedExpr && node->children.count &&
                             node->children.items[0]->kind == CXCursor_TypeRef &&
                             is_integer(type_of(node->cursor));
    /* Libraries compare sizes to tell types apart. */
    if (node->kind == CXCursor_UnaryExpr || is_offsetof)
        return lowering->definition->function->is_library ? NULL : in_measure(unit, node);
    if (node->kind == CXCursor_VarDecl)
        return in_variable(unit, node);
    const char *found = NULL;
    if (node->kind == CXCursor_MemberRefExpr &&
        clang_getCursorReferenced(node->cursor).kind == CXCursor_FieldDecl)
        found = long_double_before(unit, clang_getCursorReferenced(node->cursor));
    if (node->kind == CXCursor_UnaryOperator || node->kind == CXCursor_BinaryOperator ||
        node->kind == CXCursor_CompoundAssignOperator)
        found = in_pointer_step(unit, node);
    return found ? found : in_operands(unit, node);
}

/* Whether it is a constexpr function that takes or returns a long double, such as a literal's
 * operator. A call of it is refused unless the compiler folds it. */
static bool passes_long_double(CXCursor function)
{
    const CXType type = type_of(function);
    bool passes = clang_getCanonicalType(clang_getResultType(type)).kind == CXType_LongDouble;
    for (int n = 0; n < clang_getNumArgTypes(type); n++)
        passes |=
            clang_getCanonicalType(clang_getArgType(type, (unsigned)n)).kind == CXType_LongDouble;
    return passes && is_constexpr(function);
}

/* nvcc can only copy a built-in complex number, build it in braces, and name its parts. */
static bool computes_complex(const Unit *unit, const Node *node)
{
    const CXType type = type_of(node->cursor);
    const Node *last = last_child(node);
    if (node->kind == CXCursor_ImaginaryLiteral)
        return true;
    if (!last || !clang_isExpression(last->kind))
        return false;
    const CXType operand = type_of(last->cursor);
    if (operand.kind != CXType_Complex && innermost_element(type).kind != CXType_Complex &&
        node->kind != CXCursor_CompoundAssignOperator && node->kind != CXCursor_BinaryOperator)
        return false;
    if (is_implicit(node) || is_cast(node->kind))
        return type.kind != CXType_Void && operand.kind != CXType_Record && !is_array(type) &&
               (type.kind != operand.kind ||
                clang_Type_getSizeOf(type) != clang_Type_getSizeOf(operand));
    if (node->kind == CXCursor_UnaryOperator) {
        const char *spelling = unary_operator_of(unit, node);
        return operand.kind == CXType_Complex && type.kind == CXType_Complex &&
               !(spelling && equal(spelling, "__extension__"));
    }
    if (node->kind == CXCursor_InitListExpr)
        return innermost_element(type).kind == CXType_Complex &&
               (is_array(type) || node->children.count == 1) &&
               innermost_element(operand).kind != CXType_Complex;
    if (node->kind == CXCursor_CallExpr)
        return starts_with(name_of(node->cursor), "__builtin_");
    if ((node->kind != CXCursor_BinaryOperator && node->kind != CXCursor_CompoundAssignOperator) ||
        (operand.kind != CXType_Complex &&
         type_of(node->children.items[0]->cursor).kind != CXType_Complex))
        return false;
    const char *spelling = binary_operator_of(unit, node);
    return !spelling || !is_one_of(spelling, "= ,");
}

static const char *gnu_type(CXType type)
{
    if (type.kind == CXType_Float16)
        return "_Float16";
    return type.kind == CXType_Vector ? "a GNU vector type" : NULL;
}

void note_unsupported_types(Lowering *lowering, const Node *node)
{
    Unit *unit = lowering->table->unit;
    const Backend *backend = unit->options->backend;
    const bool is_library = lowering->definition->function->is_library;
    const bool has_type = clang_isExpression(node->kind) || node->kind == CXCursor_VarDecl;
    const CXType type = has_type ? type_of(node->cursor) : (CXType){0};
    unit->complex.is_reached |= type.kind == CXType_Complex && !is_library;
    if (!backend->is_gpu || lowering->is_dead || !(has_type || clang_isStatement(node->kind)))
        return;
    if (clang_isExpression(node->kind) && computes_complex(unit, node))
        add_effects(lowering, EFFECT(C_COMPLEX), "arithmetic on _Complex", node->cursor);
    const char *found = long_double_used_by(lowering, node);
    if (found && passes_long_double(lowering->definition->cursor))
        found = NULL;
    if (!found && backend->lacks_gnu_types && !is_library)
        found = gnu_type(type);
    if (found)
        add_effects(lowering, EFFECT(HOST_TYPE), found, node->cursor);
}

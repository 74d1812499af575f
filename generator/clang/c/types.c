#include "clang/c/types.h"

#include "clang/operators.h"
#include "clang/types.h"

#include <limits.h>

static const CInteger c_int = {.bits = INT_BITS};

CInteger c_integer_of_type(CXType type)
{
    if (type.kind == CXType_Enum)
        type = clang_getCanonicalType(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
    if (!is_integer(type))
        return (CInteger){0};
    return (CInteger){.bits = (int)clang_Type_getSizeOf(type) * CHAR_BIT,
                      .is_unsigned = type.kind <= CXType_UInt128};
}

bool is_same_integer(CInteger a, CInteger b)
{
    return a.bits == b.bits && a.is_unsigned == b.is_unsigned;
}

CInteger c_promoted(CInteger type)
{
    return type.bits && type.bits < INT_BITS ? c_int
                                             : (CInteger){type.bits, type.is_unsigned, false};
}

CInteger c_common(CInteger a, CInteger b)
{
    if (!a.bits || !b.bits)
        return (CInteger){0};
    a = c_promoted(a);
    b = c_promoted(b);
    return a.bits > b.bits || (a.bits == b.bits && a.is_unsigned) ? a : b;
}

bool is_complex_operator(const Node *node)
{
    if (node->kind == CXCursor_CallExpr && starts_with(name_of(node->cursor), "operator"))
        EACH(operand, node->children)
            if (complex_part(type_of((*operand)->cursor)).kind != CXType_Invalid)
                return true;
    return false;
}

bool is_implicit_constructor(const Node *node)
{
    return node->kind == CXCursor_CallExpr && node->children.count == 1 &&
           clang_equalRanges(clang_getCursorExtent(node->cursor),
                             clang_getCursorExtent(last_child(node)->cursor));
}

const char *binary_spelling(const Unit *unit, const Node *node)
{
    if ((node->kind != CXCursor_BinaryOperator && node->kind != CXCursor_CompoundAssignOperator) ||
        node->children.count != 2)
        return "";
    const char *spelling = binary_operator_of(unit, node);
    return spelling ? spelling : "?";
}

static bool fits_int(CXCursor enumerator, CInteger type)
{
    const long long value = clang_getEnumConstantDeclValue(enumerator);
    return type.is_unsigned ? clang_getEnumConstantDeclUnsignedValue(enumerator) <= INT_MAX
                            : value >= INT_MIN && value <= INT_MAX;
}

static CInteger of_operator(CTypes *types, const Node *node, CInteger in_cxx)
{
    const CInteger last = c_integer_of(types, last_child(node));
    const bool is_truth = type_of(node->cursor).kind == CXType_Bool;
    if (node->kind == CXCursor_ConditionalOperator) {
        const CInteger middle = c_integer_of(types, node->children.items[1]);
        CInteger common = c_common(middle, last);
        common.is_narrowed = middle.is_narrowed || last.is_narrowed;
        return common;
    }
    if (node->kind == CXCursor_UnaryOperator) {
        const char *spelling = unary_operator_of(types->unit, node);
        if (!spelling || is_one_of(spelling, "++ -- __extension__"))
            return last;
        return equal(spelling, "!") ? c_int : last.bits ? c_promoted(last) : in_cxx;
    }
    const CInteger first = c_integer_of(types, node->children.items[0]);
    const char *spelling = binary_spelling(types->unit, node);
    if (equal(spelling, ","))
        return last;
    if (equal(spelling, "=") || node->kind == CXCursor_CompoundAssignOperator)
        return first;
    /* An operator that libclang does not name may be a comma or an assignment, unless it converts.
     */
    const bool converts = is_implicit(node->children.items[0]) ||
                          type_of(last_child(node)->cursor).kind != CXType_Bool;
    if (equal(spelling, "?") && in_cxx.bits < LONG_BITS && !(is_truth && converts))
        return in_cxx;
    if (is_truth)
        return c_int;
    if (is_one_of(spelling, "<< >>"))
        return c_promoted(first);
    return first.bits && last.bits ? c_common(first, last) : in_cxx;
}

static CInteger of_bit_field(CXCursor field, CInteger declared)
{
    CInteger type = {.bits = clang_getFieldDeclBitWidth(field),
                     .is_unsigned = declared.is_unsigned};
    type.is_narrowed =
        type.bits <= INT_BITS && !is_same_integer(c_promoted(type), c_promoted(declared));
    return type;
}

/* With typeof or __auto_type, it may have the type of an enumerator. */
static CInteger of_enum_variable(CTypes *types, CXCursor variable, CInteger in_cxx)
{
    CInteger *known = cursor_map_get(&types->known, variable);
    if (known)
        return *known;
    known = NEW(CInteger);
    *known = in_cxx;
    cursor_map_put(&types->known, variable, known);
    const Node *tree = tree_of(variable);
    EACH(child, tree->children)
        if (clang_isExpression((*child)->kind) &&
            (clang_getCursorType(variable).kind == CXType_Auto ||
             !clang_equalCursors((*child)->cursor, clang_Cursor_getVarDeclInitializer(variable))))
            *known = c_integer_of(types, *child);
    return *known;
}

/* <math.h> has these as macros that give an int. */
static bool is_classification(CXCursor callee)
{
    return is_function(callee) && is_library_cursor(callee) &&
           is_one_of(name_of(callee), "isnan isinf isfinite isnormal signbit isgreater* isless* "
                                      "isunordered");
}

CInteger c_integer_of(CTypes *types, const Node *node)
{
    node = stripped(node);
    const CInteger in_cxx = c_integer_of_type(type_of(node->cursor));
    if (!in_cxx.bits || node->is_cut_short)
        return in_cxx;
    const CXCursor named = clang_getCursorReferenced(node->cursor);
    switch (node->kind) {
    case CXCursor_CharacterLiteral:
        return type_of(node->cursor).kind == CXType_Char16 ? in_cxx : c_promoted(in_cxx);
    case CXCursor_CXXBoolLiteralExpr:
        return c_int;
    case CXCursor_CallExpr:
        return is_classification(named) || is_one_of(name_of(named), "operator== operator!=")
                   ? c_int
                   : in_cxx;
    case CXCursor_DeclRefExpr:
        if (named.kind == CXCursor_VarDecl && type_of(named).kind == CXType_Enum)
            return of_enum_variable(types, named, in_cxx);
        return named.kind == CXCursor_EnumConstantDecl && fits_int(named, in_cxx) ? c_int : in_cxx;
    case CXCursor_MemberRefExpr:
        return clang_Cursor_isBitField(named) ? of_bit_field(named, in_cxx) : in_cxx;
    case CXCursor_StmtExpr:
        return c_integer_of(types, last_child(last_child(node)));
    case CXCursor_UnaryOperator:
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
    case CXCursor_ConditionalOperator:
        break;
    default:
        return in_cxx;
    }
    CInteger *known = cursor_map_get(&types->known, node->cursor);
    if (!known) {
        known = NEW(CInteger);
        *known = of_operator(types, node, in_cxx);
        cursor_map_put(&types->known, node->cursor, known);
    }
    return *known;
}

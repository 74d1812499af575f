#include "clang/c/integers.h"

#include "clang/operators.h"
#include "clang/types.h"

#include <limits.h>

static const char *name_of_type(CInteger type)
{
    if (type.bits > INT_BITS)
        return type.is_unsigned ? "unsigned long" : "long";
    return type.is_unsigned ? "unsigned" : "int";
}

static bool is_wide_bit_field(CInteger type)
{
    return type.bits > INT_BITS && type.bits < LONG_BITS;
}

/* The node with its parentheses and implicit conversions. */
static const Node *as_operand(const Node *node)
{
    while (node->parent && (node->parent->kind == CXCursor_ParenExpr || is_implicit(node->parent)))
        node = node->parent;
    return node;
}

/* The first type of a number that C++ converts the node to, or else its own. */
static CXType first_conversion(const Node *node)
{
    const CXType own = type_of(node->cursor);
    for (const Node *last = as_operand(node); node != last;) {
        node = node->parent;
        const CXType type = type_of(node->cursor);
        if (type.kind != own.kind)
            return type;
    }
    return own;
}

/* As in `for (int i = 0; i < k; i++)`, where `comparison` is the condition. */
static bool counts_up(const Unit *unit, const Node *operand, const Node *comparison)
{
    const Node *loop = comparison->parent;
    const CXCursor counter = clang_getCursorReferenced(stripped(operand)->cursor);
    if (!loop || loop->kind != CXCursor_ForStmt || loop->children.count != 4 ||
        counter.kind != CXCursor_VarDecl)
        return false;
    const Node *start = loop->children.items[0];
    const Node *step = loop->children.items[2];
    const Node *set = start->children.count ? start->children.items[0] : start;
    const char *spelling =
        step->kind == CXCursor_UnaryOperator ? unary_operator_of(unit, step) : "";
    long long first = -1;
    if (start->kind == CXCursor_DeclStmt && set->children.count)
        evaluate_integer(last_child(set)->cursor, &first);
    else if (equal(binary_spelling(unit, start), "="))
        evaluate_integer(last_child(start)->cursor, &first);
    return first >= 0 && spelling && equal(spelling, "++") &&
           is_same_entity(clang_getCursorReferenced(set->cursor), counter);
}

static bool may_be_negative(CTypes *types, const Node *operand)
{
    long long value = 0;
    if (c_integer_of(types, operand).is_unsigned ||
        first_conversion(stripped(operand)).kind == CXType_Bool ||
        type_of(stripped(operand)->cursor).kind == CXType_Bool)
        return false;
    if (evaluate_integer(stripped(operand)->cursor, &value))
        return value < 0;
    return !counts_up(types->unit, operand, operand->parent);
}

/* Whether only the operand's type counts, as under sizeof and typeof, or also sets a variable's. */
static bool gives_its_type(const Node *operand)
{
    const Node *user = operand->parent;
    if (!user)
        return false;
    if (user->kind == CXCursor_GenericSelectionExpr)
        return operand == user->children.items[0];
    if (user->kind == CXCursor_VarDecl &&
        clang_equalCursors(clang_Cursor_getVarDeclInitializer(user->cursor), operand->cursor))
        return clang_getCursorType(user->cursor).kind == CXType_Auto;
    const bool is_in_type_name =
        (clang_isDeclaration(user->kind) && user->kind != CXCursor_EnumConstantDecl &&
         user->kind != CXCursor_StaticAssert) ||
        ((is_cast(user->kind) || user->kind == CXCursor_CompoundLiteralExpr) &&
         operand != last_child(user));
    return user->kind == CXCursor_UnaryExpr ||
           (is_in_type_name && operand->kind == CXCursor_ParenExpr);
}

/* A value whose bits are the same in both languages, but whose sign is not. */
typedef struct {
    int bits;
    bool may_be_negative; /* where it is signed */
    bool is_computed;
    bool starts_small; /* from 0 to INT_MAX, which either sign holds */
    Difference difference;
} AmbiguousSign;

static void raise_difference(AmbiguousSign *value, Difference difference)
{
    value->difference = difference > value->difference ? difference : value->difference;
}

static void use_sign(AmbiguousSign *value)
{
    if (value->may_be_negative)
        raise_difference(value, DIFFERS_OFTEN);
    else if (value->is_computed || !value->starts_small)
        raise_difference(value, DIFFERS_RARELY);
}

/* These two return whether the result is ambiguous too. */
static bool follow_conversion(AmbiguousSign *value, CXType type)
{
    const CInteger integer = c_integer_of_type(type);
    if (is_floating(type) || complex_part(type).kind != CXType_Invalid ||
        integer.bits > value->bits)
        use_sign(value);
    return integer.bits == value->bits;
}

static bool follow_binary(CTypes *types, AmbiguousSign *value, const Node *operand)
{
    const Node *user = operand->parent;
    const bool is_left = operand == user->children.items[0];
    const Node *other = user->children.items[is_left];
    const char *spelling = binary_spelling(types->unit, user);
    const CInteger beside = c_integer_of(types, other);
    if (is_one_of(spelling, "<< >> ,") && is_left == equal(spelling, ","))
        return false;
    if (type_of(user->cursor).kind == CXType_Pointer) {
        raise_difference(value, value->is_computed ? DIFFERS_RARELY : DIFFERS_NEVER);
        return false;
    }
    const bool is_update = user->kind == CXCursor_CompoundAssignOperator;
    const bool is_shift = is_one_of(spelling, "<< >>");
    if (is_one_of(spelling, "= == !=") || (is_update && !is_one_of(spelling, "/= %= ?")) ||
        (!is_shift && !equal(spelling, ",") && beside.is_unsigned && beside.bits == value->bits &&
         type_of(stripped(other)->cursor).kind != CXType_Enum &&
         c_integer_of_type(type_of(stripped(other)->cursor)).is_unsigned))
        return false;
    const bool is_truth = type_of(user->cursor).kind == CXType_Bool;
    const bool is_other_negative = !is_shift && may_be_negative(types, other);
    if (equal(spelling, "&"))
        value->may_be_negative &= is_other_negative;
    else
        value->may_be_negative |= is_other_negative || equal(spelling, "-");
    if (is_truth || is_one_of(spelling, "/ % >> /= %= ?"))
        use_sign(value);
    /* An int that overflows is undefined. */
    if (equal(spelling, "*") || equal(spelling, "<<"))
        raise_difference(value, DIFFERS_RARELY);
    value->may_be_negative |= equal(spelling, "?");
    value->is_computed = true;
    return !is_truth && !is_update;
}

static bool is_small_constant(const Node *node)
{
    long long value = 0;
    node = stripped(node);
    if (node->kind == CXCursor_ConditionalOperator)
        return is_small_constant(node->children.items[1]) && is_small_constant(last_child(node));
    return evaluate_integer(node->cursor, &value) && value == (value & INT_MAX);
}

/* Follows the value out to its last user. */
static Difference difference_of_sign(CTypes *types, const Node *node, int bits)
{
    const CXType own = type_of(node->cursor);
    const bool is_small = is_small_constant(node);
    AmbiguousSign value = {
        .bits = bits,
        .starts_small = is_small,
        .may_be_negative = !is_small && own.kind == CXType_Enum &&
                           cursor_map_get(&types->holds_negative, clang_getTypeDeclaration(own))};
    for (const Node *user; (user = node->parent); node = user) {
        const CXType type = type_of(user->cursor);
        bool goes_on = user->kind == CXCursor_ParenExpr;
        if (gives_its_type(node)) {
            raise_difference(&value,
                             user->kind == CXCursor_UnaryExpr ? DIFFERS_NEVER : DIFFERS_RARELY);
            goes_on = false;
        } else if (is_implicit(user) || is_cast(user->kind)) {
            goes_on = follow_conversion(&value, type) && !is_cast(user->kind);
        } else if (*binary_spelling(types->unit, user)) {
            goes_on = follow_binary(types, &value, node);
        } else if (user->kind == CXCursor_UnaryOperator) {
            value.may_be_negative = value.is_computed = goes_on = true;
        } else if (user->kind == CXCursor_ConditionalOperator && node != user->children.items[0]) {
            value.may_be_negative |=
                may_be_negative(types, user->children.items[node == last_child(user) ? 1 : 2]);
            value.starts_small &= is_small_constant(user);
            goes_on = true;
        } else if (user->kind == CXCursor_UnexposedExpr && user->children.count == 4) {
            /* GNU's `a ?: b` has the children a, a, a and b. */
            value.may_be_negative |=
                may_be_negative(types, user->children.items[node == last_child(user) ? 0 : 3]);
            value.starts_small = false;
            goes_on = true;
        } else if (user->kind == CXCursor_ArraySubscriptExpr) {
            raise_difference(&value, value.is_computed ? DIFFERS_RARELY : DIFFERS_NEVER);
        } else if (is_complex_operator(user)) {
            use_sign(&value);
        } else if (user->kind == CXCursor_CallExpr) {
            /* The templates of <math.h> take the argument as it is. */
            if (!is_null(
                    clang_getSpecializedCursorTemplate(clang_getCursorReferenced(user->cursor))))
                follow_conversion(&value, type);
        } else if (user->kind == CXCursor_InitListExpr) {
            /* Braces are shown without their conversions. */
            if (is_array(type))
                follow_conversion(&value, innermost_element(type));
            else if (value.is_computed)
                use_sign(&value);
        } else if (user->kind == CXCursor_CompoundStmt && user->parent &&
                   user->parent->kind == CXCursor_StmtExpr && node == last_child(user)) {
            user = user->parent;
            goes_on = true;
        }
        if (!goes_on)
            break;
    }
    return value.difference;
}

static Conversion cast_to(CInteger type, const Node *node, Difference difference)
{
    const char *name = name_of_type(type);
    /* The plus lets it follow sizeof. */
    return (Conversion){.node = node,
                        .form = FORM_CAST,
                        .text = format("+(%s)", name),
                        .difference = difference,
                        .problem =
                            format("this value has the type '%s' in C, but not in C++", name),
                        .fix = format("cast it to '%s'", name)};
}

/* As in `__typeof__(a) copy = (a)`, which holds the same value in either type. */
static bool types_a_copy(const Node *node)
{
    const Node *user = as_operand(node)->parent;
    return user->kind == CXCursor_VarDecl &&
           !is_null(clang_Cursor_getVarDeclInitializer(user->cursor)) &&
           type_of(stripped(last_child(user))->cursor).kind == type_of(node->cursor).kind;
}

static bool is_macro_argument(const Node *node)
{
    unsigned written = 0;
    unsigned expanded = 0;
    clang_getFileLocation(clang_getCursorLocation(node->cursor), NULL, NULL, NULL, &written);
    clang_getExpansionLocation(clang_getCursorLocation(node->cursor), NULL, NULL, NULL, &expanded);
    return written != expanded;
}

static Difference difference_of_type(const Node *node, CInteger in_c)
{
    return as_operand(node)->parent->kind == CXCursor_UnaryExpr &&
                   in_c.bits == c_integer_of_type(type_of(node->cursor)).bits
               ? DIFFERS_NEVER
               : DIFFERS_OFTEN;
}

/* For a value that is promoted to another type in C than in C++. */
static void cast_operand(CTypes *types, const Node *node, CInteger promoted, Conversions *found)
{
    const int bits = c_promoted(c_integer_of_type(type_of(node->cursor))).bits;
    Difference difference = difference_of_sign(types, node, bits);
    if (!difference && *binary_spelling(types->unit, as_operand(node)->parent) &&
        (promoted.bits < bits ||
         (node->kind == CXCursor_ConditionalOperator && !is_small_constant(node))))
        difference = DIFFERS_RARELY;
    PUSH(*found, cast_to(promoted, node, difference));
}

static bool has_negative_case(const Node *statement)
{
    long long value = 0;
    if (statement->kind == CXCursor_CaseStmt &&
        evaluate_integer(statement->children.items[0]->cursor, &value) && value < 0)
        return true;
    EACH(child, statement->children)
        if (clang_isStatement((*child)->kind) && (*child)->kind != CXCursor_SwitchStmt &&
            has_negative_case(*child))
            return true;
    return false;
}

static void find_enum_cast(CTypes *types, const Node *node, CInteger promoted, Conversions *found)
{
    const CXType used_as = first_conversion(node);
    const CInteger converted = c_integer_of_type(used_as);
    /* Even a direct conversion needs the cast, as nvcc takes an enum for signed if it can. */
    const bool agrees =
        is_same_integer(converted, promoted) ||
        (!promoted.is_unsigned && converted.bits != c_integer_of_type(type_of(node->cursor)).bits &&
         !converted.is_unsigned);
    /* These keep the enum's type, but a macro such as MIN may share their text with other uses. */
    const Node *user = as_operand(node)->parent;
    const bool is_copied =
        user && (user->kind == CXCursor_ConditionalOperator || user->kind == CXCursor_VarDecl);
    if (used_as.kind == CXType_Enum && !is_copied)
        return;
    /* g++ drops `case -1` as one that the enum cannot hold. */
    if (user && user->kind == CXCursor_SwitchStmt && promoted.is_unsigned &&
        promoted.bits == INT_BITS && has_negative_case(user))
        PUSH(*found, cast_to((CInteger){.bits = INT_BITS}, node, DIFFERS_OFTEN));
    else if (agrees || used_as.kind == CXType_Enum)
        PUSH(*found, cast_to(promoted, node, DIFFERS_NEVER));
    else
        cast_operand(types, node, promoted, found);
}

static void find_cast(CTypes *types, const Node *node, Conversions *found)
{
    const bool is_enum = type_of(node->cursor).kind == CXType_Enum;
    const CInteger in_c = c_integer_of(types, node);
    const CInteger in_cxx = c_integer_of_type(type_of(node->cursor));
    /* Inside its enum, an enumerator has the type of its initialiser in C++. */
    const bool is_enumerator =
        node->kind == CXCursor_DeclRefExpr &&
        clang_getCursorReferenced(node->cursor).kind == CXCursor_EnumConstantDecl;
    const bool is_int_in_c = in_c.bits == INT_BITS && !is_same_integer(in_c, in_cxx) &&
                             (in_cxx.bits < INT_BITS || is_enum || is_enumerator);
    if (!in_c.bits || is_wide_bit_field(in_c))
        return;
    if (gives_its_type(as_operand(node))) {
        if (types_a_copy(node) && (is_int_in_c || (is_enum && is_macro_argument(node)))) {
            /* With this cast, the macro's body needs none, which its other calls might not
             * accept. */
            Conversion cast = cast_to(c_promoted(in_c), node, DIFFERS_RARELY);
            cast.problem = NULL;
            PUSH(*found, cast);
        } else if (is_int_in_c) {
            PUSH(*found, cast_to(in_c, node, difference_of_type(node, in_c)));
        }
    } else if (is_enum) {
        find_enum_cast(types, node, c_promoted(in_c), found);
    } else if (is_int_in_c && in_cxx.bits < INT_BITS) {
        PUSH(*found, cast_to(in_c, node, DIFFERS_NEVER));
    } else if (is_int_in_c || (in_c.is_narrowed && node->kind != CXCursor_MemberRefExpr)) {
        /* Compilers agree on a bit-field that is named, but not on `s.bits++` or `c ? s.bits : 0`.
         */
        cast_operand(types, node, c_promoted(in_c), found);
    }
}

static void cut_to_width(const Node *node, int bits, Conversions *found)
{
    const CInteger used_as = c_integer_of_type(type_of(as_operand(node)->cursor));
    const bool is_cut_anyway = used_as.bits == INT_BITS;
    PUSH(*found,
         {.node = node,
          .form = FORM_CALL,
          .text = format("kgen_c_bits<%d>", bits),
          .difference = is_cut_anyway ? DIFFERS_NEVER : DIFFERS_OFTEN,
          .problem = format("C computes this in the %d bits of the bit-field, but C++ in 64", bits),
          .fix = "cast the bit-field to 'unsigned long', and mask the result if it should wrap"});
}

static bool is_cut_already(const Node *node)
{
    const Node *user = as_operand(node)->parent;
    return user && user->kind == CXCursor_CallExpr && equal(name_of(user->cursor), "kgen_c_bits");
}

static void convert_operands(CTypes *types, const Node *left, const Node *right,
                             bool shows_high_bits, Conversions *found)
{
    const CInteger common = c_common(c_integer_of(types, left), c_integer_of(types, right));
    const Node *const operands[] = {left, right};
    for (size_t n = 0; n < COUNT_OF(operands) && common.bits; n++) {
        const CInteger type = c_integer_of(types, operands[n]);
        const Node *operand = stripped(operands[n]);
        if (is_wide_bit_field(type) && type.is_unsigned && !common.is_unsigned) {
            Conversion cast =
                cast_to(common, operand, difference_of_sign(types, operand, LONG_BITS));
            cast.form = FORM_CALL;
            cast.text = "static_cast<long>";
            PUSH(*found, cast);
        } else if (is_wide_bit_field(common) && common.is_unsigned && shows_high_bits &&
                   may_be_negative(types, operands[n])) {
            cut_to_width(operand, common.bits, found);
        }
    }
}

/* Arithmetic on a bit-field that is wider than int. */
static void find_widths(CTypes *types, const Node *node, Conversions *found)
{
    const size_t count = node->children.count;
    const char *spelling = binary_spelling(types->unit, node);
    bool may_carry = is_one_of(spelling, "+ - << ?") || equal(spelling, "*");
    if (node->kind == CXCursor_UnaryOperator && !is_postfix(node)) {
        const char *sign = unary_operator_of(types->unit, node);
        may_carry = sign && is_one_of(sign, "- ~");
    }
    const CInteger result = may_carry ? c_integer_of(types, node) : (CInteger){0};
    if (is_wide_bit_field(result) && result.is_unsigned && !is_cut_already(node))
        cut_to_width(node, result.bits, found);
    const bool converts =
        node->kind == CXCursor_CompoundAssignOperator
            ? is_one_of(spelling, "/= %=")
            : *spelling && !is_one_of(spelling, "= , << >> && ||") &&
                  without_parentheses(node->children.items[0])->kind != CXCursor_MemberRefExpr;
    if (converts || node->kind == CXCursor_ConditionalOperator)
        convert_operands(types, node->children.items[count - 2], last_child(node),
                         equal(spelling, "?") || (!may_carry && !equal(spelling, "&")), found);
}

/* In C a comma and ?: give a pointer, where C++ keeps the array. */
static void find_decay(const Node *node, Conversions *found)
{
    if ((node->kind == CXCursor_ConditionalOperator || node->kind == CXCursor_BinaryOperator) &&
        gives_its_type(as_operand(node)))
        PUSH(*found, {.node = node,
                      .form = FORM_CAST,
                      .text = "+",
                      .difference = DIFFERS_OFTEN,
                      .problem = "this is a pointer in C, but an array in C++",
                      .fix = "add 0 to it"});
}

void note_negative_enum(CTypes *types, const Node *node)
{
    long long value = 0;
    if ((is_cast(node->kind) || node->kind == CXCursor_CallExpr) &&
        type_of(node->cursor).kind == CXType_Enum && evaluate_integer(node->cursor, &value) &&
        value != (value & INT_MAX))
        cursor_map_put(&types->holds_negative, clang_getTypeDeclaration(type_of(node->cursor)),
                       types);
}

void find_integer_conversions(CTypes *types, const Node *node, Conversions *found)
{
    if (!clang_isExpression(node->kind) || !node->parent || node->is_cut_short ||
        stripped(node) != node)
        return;
    if (is_array(type_of(node->cursor)))
        find_decay(node, found);
    find_cast(types, node, found);
    find_widths(types, node, found);
}

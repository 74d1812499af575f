#include "clang/lower/operations.h"

#include "clang/lower/expressions.h"
#include "clang/operators.h"

#include <string.h>

static Operator binary_operator(const char *spelling)
{
    for (Operator operation = OPERATOR_ADD; spelling && operation <= OPERATOR_NOT_EQUAL;
         operation++)
        if (equal(spelling, operator_spelling(operation)))
            return operation;
    return OPERATOR_UNKNOWN;
}

static Type promoted(Type type)
{
    return is_integer_type(type) && type.size < INT_TYPE.size ? INT_TYPE : type;
}

/* GNU C counts in bytes through a void pointer. */
static int64_t stride_of(const Node *pointer)
{
    const Type element = ir_type_of(pointee_of(type_of(pointer->cursor)));
    return element.kind == TYPE_VOID ? 1 : element.size;
}

static Ir *advance(Lowering *lowering, const Node *pointer, Ir *base, Ir *index, int sign)
{
    if (!stride_of(pointer))
        add_effects(lowering, NOT_FOLLOWED, "an array of variable length", pointer->cursor);
    return new_element_address(base, index, sign * stride_of(pointer));
}

/* `value` has the type in which the result is computed. */
static Lowered update(Lowering *lowering, const Node *target, Lowered place, Operator operation,
                      Ir *value)
{
    Ir *store = new_store(place.type, address_of(lowering, place), value);
    store->operation = operation;
    store->stride = place.type.kind == TYPE_POINTER && operation ? stride_of(target) : 0;
    return as_place(store, place.type);
}

static Lowered lower_step(Lowering *lowering, const Node *node, const char *spelling)
{
    const Lowered place = lower(lowering, last_child(node));
    const Operator operation = binary_operator(spelling ? slice(spelling, 1) : NULL);
    const Type type = place.type.kind == TYPE_POINTER ? INT_TYPE : promoted(place.type);
    const Lowered stepped =
        update(lowering, last_child(node), place, operation, new_constant(type, 1));
    if (!is_postfix(node))
        return stepped;
    stepped.ir->yields = YIELDS_OLD_VALUE;
    return as_value(new_conversion(decayed_type_of(type_of(node->cursor)), stepped.ir));
}

Lowered lower_unary(Lowering *lowering, const Node *node)
{
    const char *spelling = unary_operator_of(lowering->table->unit, node);
    const Node *child = last_child(node);
    const CXType type = type_of(node->cursor);
    if (is_postfix(node) || (spelling && is_one_of(spelling, "++ --")))
        return lower_step(lowering, node, spelling);
    spelling = spelling ? spelling : "";
    if (equal(spelling, "__extension__"))
        return lower(lowering, child);
    if (is_one_of(spelling, "__real* __imag*") && type_of(child->cursor).kind == CXType_Complex) {
        const Type part = ir_type_of(type);
        Ir *whole = address_of(lowering, lower(lowering, child));
        return as_place(new_member_address(whole, starts_with(spelling, "__imag") ? part.size : 0),
                        part);
    }
    if (equal(spelling, "+"))
        return as_value(lower_value(lowering, child));
    if (equal(spelling, "*"))
        return as_place(new_member_address(lower_value(lowering, child), 0), ir_type_of(type));
    if (equal(spelling, "&") && type.kind == CXType_Pointer)
        return as_value(new_member_address(address_of(lowering, lower(lowering, child)), 0));
    const Operator operation = equal(spelling, "-")             ? OPERATOR_NEGATE
                               : is_one_of(spelling, "~ compl") ? OPERATOR_COMPLEMENT
                               : is_one_of(spelling, "! not")   ? OPERATOR_NOT
                                                                : OPERATOR_NONE;
    if (!operation)
        return lower_unknown(lowering, node, NOT_FOLLOWED, "an unusual operator");
    return as_value(new_operator(ir_type_of(type), operation, lower_value(lowering, child), NULL));
}

static Lowered lower_arithmetic(Lowering *lowering, const Node *node, Operator operation, Ir *left,
                                Ir *right)
{
    const Type type = decayed_type_of(type_of(node->cursor));
    const bool is_left_pointer = left->type.kind == TYPE_POINTER;
    const bool is_right_pointer = right->type.kind == TYPE_POINTER;
    const Node *pointer = node->children.items[!is_left_pointer];
    const bool adds = operation == OPERATOR_ADD;
    if (type.kind == TYPE_POINTER && (adds || operation == OPERATOR_SUBTRACT))
        return as_value(advance(lowering, pointer, is_left_pointer ? left : right,
                                is_left_pointer ? right : left, adds ? 1 : -1));
    Ir *result = new_operator(type, operation, left, right);
    if (is_left_pointer && is_right_pointer && operation == OPERATOR_SUBTRACT)
        result =
            new_operator(type, OPERATOR_DIVIDE, result, new_constant(type, stride_of(pointer)));
    return as_value(result);
}

/* Only a comma, an assignment, && and || do more than compute a value. */
static bool only_computes(const Node *node)
{
    const Node *left = node->children.items[0];
    const enum CXCursorKind kind = without_parentheses(left)->kind;
    const bool is_value = is_read_at_once(left) || kind == CXCursor_IntegerLiteral ||
                          kind == CXCursor_FloatingLiteral;
    return is_value && type_of(last_child(node)->cursor).kind != CXType_Bool &&
           type_of(node->cursor).kind != CXType_Void;
}

Lowered lower_binary(Lowering *lowering, const Node *node)
{
    const char *spelling = binary_operator_of(lowering->table->unit, node);
    const Node *first = node->children.items[0];
    const Node *second = last_child(node);
    const bool is_update = node->kind == CXCursor_CompoundAssignOperator;
    const bool is_comma = spelling && equal(spelling, ",");
    if (!is_comma && (type_of(first->cursor).kind == CXType_Record ||
                      type_of(second->cursor).kind == CXType_Record ||
                      type_of(second->cursor).kind == CXType_MemberPointer))
        return lower_unknown(lowering, node, NOT_FOLLOWED, "an unusual operator");
    if (!spelling && !is_update && !only_computes(node))
        return lower_unknown(lowering, node, NOT_FOLLOWED,
                             "an operator in a macro, which libclang names only from version 17");
    const Lowered left = lower(lowering, first);
    const Lowered right = lower(lowering, second);
    if (is_comma)
        return preceded_by(left.ir, right);
    if (is_update) {
        const Operator operation =
            binary_operator(spelling ? slice(spelling, strlen(spelling) - 1) : NULL);
        const bool shifts = operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT;
        return update(lowering, first, left, operation,
                      shifts ? new_conversion(promoted(left.type), value_of(right))
                             : value_of(right));
    }
    if (spelling && equal(spelling, "="))
        return update(lowering, first, left, OPERATOR_NONE, value_of(right));
    if (spelling && equal(spelling, "&&"))
        return as_value(new_node(IR_IF, BOOL_TYPE, value_of(left), value_of(right),
                                 new_constant(BOOL_TYPE, 0)));
    if (spelling && equal(spelling, "||"))
        return as_value(new_node(IR_IF, BOOL_TYPE, value_of(left), new_constant(BOOL_TYPE, 1),
                                 value_of(right)));
    return lower_arithmetic(lowering, node, binary_operator(spelling), value_of(left),
                            value_of(right));
}

Lowered lower_subscript(Lowering *lowering, const Node *node)
{
    Node *const *children = node->children.items;
    const Lowered operands[] = {lower(lowering, children[0]), lower(lowering, children[1])};
    const Type element = ir_type_of(type_of(node->cursor));
    const size_t base = is_pointer_like(type_of(children[1]->cursor)); /* as in i[p] */
    Ir *index = value_of(operands[!base]);
    if (!is_pointer_like(type_of(children[base]->cursor))) /* a vector */
        return as_place(
            new_element_address(address_of(lowering, operands[base]), index, element.size),
            element);
    Ir *address = advance(lowering, children[base], value_of(operands[base]), index, 1);
    address->length = clang_getArraySize(type_of(stripped(children[base])->cursor));
    return as_place(address, element);
}

Lowered lower_conditional(Lowering *lowering, const Node *node)
{
    Node *const *children = node->children.items;
    Ir *condition = lower_value(lowering, children[0]);
    const Lowered first = lower(lowering, children[1]);
    const Lowered second = lower(lowering, children[2]);
    if (first.is_place && second.is_place && !is_read_at_once(children[1]) &&
        !is_read_at_once(children[2]))
        return as_place(new_node(IR_IF, POINTER_TYPE, condition, first.ir, second.ir), first.type);
    return as_value(new_node(IR_IF, decayed_type_of(type_of(node->cursor)), condition,
                             value_of(first), value_of(second)));
}

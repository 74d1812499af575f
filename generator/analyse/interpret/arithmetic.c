/* Each operation first tries to give an exact polynomial or pointer. Failing that, the result is
 * unknown, and the operands count as used as values (see value_uses.h). The result then gets its
 * origin and its running-value tag. */
#include "analyse/interpret/arithmetic.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/constraints.h"
#include "analyse/interpret/interior.h"
#include "analyse/interpret/masks.h"
#include "analyse/interpret/memory.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/subscripted.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

static Value *with_conditions(const Value *value, const Constraint *if_true,
                              const Constraint *if_false)
{
    Value *copy = NEW(Value);
    *copy = *value;
    copy->if_true = if_true;
    copy->if_false = if_false;
    return copy;
}

static const Value *negation(Machine *machine, const Value *truth)
{
    Value *opposite = with_conditions(
        integer_value(machine, BOOL_TYPE, minus(from_number(1), truth->number), true),
        truth->if_false, truth->if_true);
    opposite->null_if[false] = truth->null_if[true];
    opposite->null_if[true] = truth->null_if[false];
    return opposite;
}

static const Value *is_not_negative(Machine *machine, Polynomial value)
{
    int64_t constant = 0;
    if (is_number(value, &constant))
        return integer_value(machine, BOOL_TYPE, from_number(constant >= 0), true);
    bool truth = false;
    if (assume_test(machine, value, false, &truth))
        return integer_value(machine, BOOL_TYPE, from_number(truth), true);
    use_number_as_value(machine, value);
    return with_conditions(test_value(machine, value, false), with_constraint(NULL, value, false),
                           with_constraint(NULL, plus_number(scaled(value, -1), -1), false));
}

static const Value *is_not_zero(Machine *machine, Polynomial value)
{
    int64_t constant = 0;
    if (is_number(value, &constant))
        return integer_value(machine, BOOL_TYPE, from_number(constant != 0), true);
    bool truth = false;
    if (assume_test(machine, value, true, &truth))
        return integer_value(machine, BOOL_TYPE, from_number(truth), true);
    use_number_as_value(machine, value);
    return with_conditions(
        test_value(machine, value, true), with_constraint(NULL, value, true),
        with_constraint(with_constraint(NULL, value, false), scaled(value, -1), false));
}

static const Value *compare(Machine *machine, Operator operation, Polynomial difference)
{
    switch (operation) {
    case OPERATOR_GREATER_EQUAL:
        return is_not_negative(machine, difference);
    case OPERATOR_GREATER:
        return is_not_negative(machine, plus_number(difference, -1));
    case OPERATOR_NOT_EQUAL:
        return is_not_zero(machine, difference);
    default:
        return negation(machine, compare(machine,
                                         operation == OPERATOR_LESS    ? OPERATOR_GREATER_EQUAL
                                         : operation == OPERATOR_EQUAL ? OPERATOR_NOT_EQUAL
                                                                       : OPERATOR_GREATER,
                                         difference));
    }
}

/* A launch can tell whether an argument is a null pointer. */
static const Value *is_not_null(Machine *machine, const Value *pointer)
{
    const Target *target = pointer->targets.items;
    if (pointer->targets.count != 1 || target->region->kind != REGION_ARRAY ||
        !equals_number(target->offset, 0)) {
        use_as_value(machine, pointer);
        return any_value(machine, BOOL_TYPE);
    }
    const Symbol address = {.kind = SYMBOL_ARGUMENT,
                            .type = OFFSET_TYPE,
                            .position = target->region->parameter,
                            .offset = target->region->member_offset};
    Value *test = NEW(Value);
    *test = *test_value(machine, make_symbol(&machine->symbols, address), true);
    test->null_if[false] = target->region;
    target->region->is_tested = true;
    return test;
}

static bool is_null(const Value *pointer)
{
    return pointer->targets.count == 1 && pointer->targets.items[0].region->kind == REGION_NOTHING;
}

/* Each of these gives NULL if the result cannot be written with the symbols of its operands. */

static const Value *integer_unless_lost(Machine *machine, Type type, Polynomial number,
                                        bool is_exact)
{
    return number.is_lost ? NULL : integer_value(machine, type, number, is_exact);
}

static const Value *operate_on_pointers(Machine *machine, Operator operation, Type type,
                                        const Value *left, const Value *right)
{
    const Target *a = left->targets.items;
    const Target *b = right->targets.items;
    if ((operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL) &&
        (is_null(left) || is_null(right))) {
        const Value *differ = is_not_null(machine, is_null(left) ? right : left);
        return operation == OPERATOR_EQUAL ? negation(machine, differ) : differ;
    }
    if (left->targets.count != 1 || right->targets.count != 1 || a->region != b->region ||
        a->region->kind == REGION_NOTHING)
        return NULL;
    const Polynomial distance = minus(a->offset, b->offset);
    if (distance.is_lost)
        return NULL;
    if (is_comparison(operation))
        return compare(machine, operation, distance);
    return operation == OPERATOR_SUBTRACT ? integer_value(machine, type, distance, true) : NULL;
}

static const Value *operate_on_integers(Machine *machine, Operator operation, Type type,
                                        const Value *left, const Value *right)
{
    static const SymbolKind kinds[OPERATOR_COUNT] = {
        [OPERATOR_DIVIDE] = SYMBOL_QUOTIENT, [OPERATOR_REMAINDER] = SYMBOL_REMAINDER,
        [OPERATOR_AND] = SYMBOL_BIT_AND,     [OPERATOR_OR] = SYMBOL_BIT_OR,
        [OPERATOR_XOR] = SYMBOL_BIT_XOR,     [OPERATOR_SHIFT_RIGHT] = SYMBOL_FLOOR_QUOTIENT};
    Symbols *symbols = &machine->symbols;
    const bool stays_exact = type.kind == TYPE_SIGNED && left->is_exact && right->is_exact &&
                             !machine->kernel->may_overflow;
    if (operation == OPERATOR_ADD)
        return integer_unless_lost(machine, type, plus(left->number, right->number), stays_exact);
    if (operation == OPERATOR_SUBTRACT)
        return integer_unless_lost(machine, type, minus(left->number, right->number), stays_exact);
    if (operation == OPERATOR_MULTIPLY)
        return integer_unless_lost(machine, type, times(left->number, right->number), stays_exact);
    Polynomial second = exact_number(machine, right);
    if (operation == OPERATOR_DIVIDE || operation == OPERATOR_REMAINDER)
        note_divisor(machine, second);
    if (operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT) {
        use_as_value(machine, right); /* a stand-in could make the count too large */
        second = make_operation(symbols, SYMBOL_POWER_OF_TWO, OFFSET_TYPE, second, ZERO);
    }
    if (operation == OPERATOR_SHIFT_LEFT) /* which may carry into the sign */
        return integer_unless_lost(machine, type, times(left->number, second), false);
    const Polynomial first = exact_number(machine, left);
    if (is_comparison(operation)) {
        const Polynomial difference = minus(first, second);
        return difference.is_lost ? NULL : compare(machine, operation, difference);
    }
    const Polynomial assumed =
        operation == OPERATOR_REMAINDER ? assume_remainder(machine, first, second) : LOST;
    if (!assumed.is_lost)
        return integer_value(machine, type, assumed, true);
    if (!kinds[operation])
        return NULL;
    return integer_unless_lost(
        machine, type, make_operation(symbols, kinds[operation], type, first, second), true);
}

static const Value *operate_on_one(Machine *machine, Operator operation, Type type,
                                   const Value *value)
{
    if (operation == OPERATOR_NOT)
        return negation(machine, convert(machine, value, BOOL_TYPE));
    const Polynomial negative = scaled(value->number, -1);
    return integer_unless_lost(machine, type,
                               operation == OPERATOR_NEGATE ? negative : plus_number(negative, -1),
                               type.kind == TYPE_SIGNED && value->is_exact);
}

static const Value *operate_symbolically(Machine *machine, Operator operation, Type type,
                                         const Value *left, const Value *right)
{
    if (!is_integer_type(type) || (right && right->kind != left->kind))
        return NULL;
    if (left->kind == VALUE_POINTER && right)
        return operate_on_pointers(machine, operation, type, left, right);
    if (left->kind != VALUE_INTEGER)
        return NULL;
    return right ? operate_on_integers(machine, operation, type, left, right)
                 : operate_on_one(machine, operation, type, left);
}

static const Value *operate_untagged(Machine *machine, Operator operation, Type type,
                                     const Value *left, const Value *right)
{
    const Value *result = operate_symbolically(machine, operation, type, left, right);
    if (result)
        return result;
    use_as_value(machine, left);
    if (right)
        use_as_value(machine, right);
    return any_value(machine, type);
}

const Value *operate(Machine *machine, Operator operation, Type type, const Value *left,
                     const Value *right)
{
    const Origin *origin =
        with_masks(combined_origin(origin_of(left), right ? origin_of(right) : &constant_origin),
                   operation, left, right);
    if (type.kind == TYPE_FLOAT && operation != OPERATOR_DIVIDE && is_whole(left) &&
        (!right || is_whole(right)))
        origin = whole_origin(origin);
    return tagged(operate_untagged(machine, operation, type, left, right), origin,
                  running_of_operator(machine, operation, left, right));
}

static const Value *truth_of(Machine *machine, const Value *value)
{
    if (value->type.kind == TYPE_BOOL)
        return value;
    const Value *truth = is_not_zero(machine, exact_number(machine, value));
    return with_conditions(truth, with_constraints(truth->if_true, value->if_true),
                           with_constraints(truth->if_false, value->if_false));
}

static const Value *convert_integer(Machine *machine, const Value *value, Type type)
{
    const Type from = value->type;
    if (is_same_type(from, type))
        return value;
    const bool widens = type.size > from.size || from.kind == TYPE_BOOL;
    const Value *converted =
        widens ? integer_value(machine, type, exact_number(machine, value),
                               from.kind != TYPE_SIGNED || type.kind == TYPE_SIGNED)
               : integer_value(machine, type, value->number, false);
    return type.size >= from.size ? with_conditions(converted, value->if_true, value->if_false)
                                  : converted;
}

static const Value *convert_untagged(Machine *machine, const Value *value, Type type)
{
    int64_t constant = 1;
    if (value->kind == VALUE_INTEGER && is_integer_type(type))
        return type.kind == TYPE_BOOL ? truth_of(machine, value)
                                      : convert_integer(machine, value, type);
    if (type.kind == TYPE_POINTER && is_constant_value(value, &constant) && constant == 0)
        return null_pointer();
    if (type.kind == TYPE_POINTER && value->kind == VALUE_POINTER)
        return value;
    if (type.kind == TYPE_BOOL)
        return is_not_null(machine, value);
    use_as_value(machine, value);
    return any_value(machine, type);
}

const Value *convert(Machine *machine, const Value *value, Type type)
{
    const Value *converted = convert_untagged(machine, value, type);
    return converted == value && value->kind != VALUE_UNKNOWN
               ? value
               : tagged(converted,
                        with_masks(converted_origin(value, type), OPERATOR_NONE, value, NULL),
                        running_of_conversion(machine, value, type));
}

const Value *advance(Machine *machine, const Value *pointer, const Value *index, int64_t stride,
                     int64_t offset)
{
    const Running running = merge_running(
        machine, pointer->running, index ? mixed_running(machine, index->running) : (Running){0});
    if (pointer->kind != VALUE_POINTER) {
        use_as_value(machine, index ? index : &unknown_value);
        return tagged(&unknown_value, is_outer_address(pointer) ? &outer_origin : NULL, running);
    }
    Polynomial distance = from_number(offset);
    if (index) {
        if (index->kind != VALUE_INTEGER) {
            use_as_value(machine, index);
            index = any_value(machine, OFFSET_TYPE);
        }
        /* Addresses wrap as 64-bit integers do, so a constant such as (size_t)-1 is -1. */
        const bool is_plain = index->type.size == OFFSET_TYPE.size && !varies(index->number);
        distance = scaled(is_plain ? index->number : exact_number(machine, index), stride);
    }
    Value *moved = NEW(Value);
    *moved = (Value){.kind = VALUE_POINTER, .type = POINTER_TYPE, .running = running};
    EACH(target, pointer->targets) {
        Target at = {target->region, plus(target->offset, distance), target->constraints};
        if (is_subscripted(at.region))
            at.offset = as_offset(&machine->symbols, at.offset);
        if (at.offset.is_lost) {
            use_as_value(machine, pointer);
            use_as_value(machine, index ? index : &unknown_value);
            at.offset = make_unknown(&machine->symbols, OFFSET_TYPE);
        }
        PUSH(moved->targets, at);
    }
    return moved;
}

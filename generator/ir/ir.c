/* Constructors and small queries for IR nodes. */
#include "ir/ir.h"

#include <inttypes.h>

bool is_integer_type(Type type)
{
    return type.kind == TYPE_BOOL || type.kind == TYPE_SIGNED || type.kind == TYPE_UNSIGNED;
}

bool is_same_type(Type a, Type b)
{
    return a.kind == b.kind && a.size == b.size;
}

const char *type_name(Type type)
{
    static const char *const plain[] = {
        [TYPE_VOID] = "void", [TYPE_BOOL] = "bool", [TYPE_POINTER] = "ptr", [TYPE_OBJECT] = NULL};
    static const char letters[] = {[TYPE_SIGNED] = 'i', [TYPE_UNSIGNED] = 'u', [TYPE_FLOAT] = 'f'};
    if (plain[type.kind])
        return plain[type.kind];
    return type.kind <= TYPE_FLOAT ? format("%c%" PRId64, letters[type.kind], 8 * type.size)
                                   : format("bytes%" PRId64, type.size);
}

const char *operator_spelling(Operator operation)
{
    static const char *const spellings[OPERATOR_COUNT] = {
        "",  "?", "+",  "-", "*",  "/",  "%",  "<<", ">>", "&", "|",
        "^", "<", "<=", ">", ">=", "==", "!=", "-",  "~",  "!"};
    return spellings[operation];
}

bool is_comparison(Operator operation)
{
    return operation >= OPERATOR_LESS && operation <= OPERATOR_NOT_EQUAL;
}

Ir *new_node(IrKind kind, Type type, Ir *first, Ir *second, Ir *third)
{
    Ir *node = NEW(Ir);
    *node = (Ir){.kind = kind, .type = type};
    Ir *const operands[] = {first, second, third};
    for (size_t n = 0; n < COUNT_OF(operands) && operands[n]; n++)
        PUSH(node->operands, operands[n]);
    if (first)
        node->span = first->span;
    return node;
}

Ir *new_sequence(IrKind kind, Irs operands)
{
    Ir *node = new_node(kind, VOID_TYPE, NULL, NULL, NULL);
    node->operands = operands;
    if (operands.count) {
        node->type = operands.items[operands.count - 1]->type;
        node->span = operands.items[operands.count - 1]->span;
    }
    return node;
}

Ir *new_nothing(void)
{
    return new_sequence(IR_SEQUENCE, (Irs){0});
}

Ir *new_constant(Type type, int64_t number)
{
    Ir *node = new_node(IR_CONSTANT, type, NULL, NULL, NULL);
    node->number = number;
    node->real = (double)number;
    return node;
}

Ir *new_opaque(Type type, Effects effects, const char *reason)
{
    Ir *node = new_node(IR_OPAQUE, type, NULL, NULL, NULL);
    node->effects = effects;
    node->reason = reason;
    return node;
}

Ir *new_operator(Type type, Operator operation, Ir *left, Ir *right)
{
    Ir *node = new_node(IR_OPERATOR, type, left, right, NULL);
    node->operation = operation;
    return node;
}

Ir *new_conversion(Type type, Ir *value)
{
    return is_same_type(type, value->type) ? value : new_node(IR_CONVERT, type, value, NULL, NULL);
}

Ir *new_member_address(Ir *base, int64_t offset)
{
    Ir *node = new_node(IR_ADDRESS, POINTER_TYPE, base, NULL, NULL);
    node->number = offset;
    return node;
}

Ir *new_element_address(Ir *base, Ir *index, int64_t stride)
{
    Ir *node = new_node(IR_ADDRESS, POINTER_TYPE, base, index, NULL);
    node->stride = stride;
    return node;
}

Ir *new_variable_address(IrKind kind, const Variable *variable)
{
    Ir *node = new_node(kind, POINTER_TYPE, NULL, NULL, NULL);
    node->variable = variable;
    return node;
}

Ir *new_load(Type type, Ir *address)
{
    return new_node(IR_LOAD, type, address, NULL, NULL);
}

Ir *new_store(Type type, Ir *address, Ir *value)
{
    return new_node(IR_STORE, type, address, value, NULL);
}

bool is_same_tree(const Ir *a, const Ir *b)
{
    bool is_same = a->kind == b->kind && a->operation == b->operation && a->number == b->number &&
                   a->stride == b->stride && a->variable == b->variable &&
                   a->function == b->function && a->operands.count == b->operands.count;
    for (size_t n = 0; is_same && n < a->operands.count; n++)
        is_same = is_same_tree(a->operands.items[n], b->operands.items[n]);
    return is_same;
}

bool has_constant_value(const Ir *node, int64_t *value)
{
    if (node->kind == IR_SEQUENCE && node->operands.count)
        return has_constant_value(node->operands.items[node->operands.count - 1], value);
    *value = node->number;
    return node->kind == IR_CONSTANT && is_integer_type(node->type);
}

const Ir *without_conversions(const Ir *node)
{
    while ((node->kind == IR_CONVERT || node->kind == IR_SEQUENCE) && node->operands.count)
        node = node->operands.items[node->operands.count - 1];
    return node;
}

bool uses_variable(const Ir *node, const Variable *variable)
{
    EACH(operand, node->operands)
        if (uses_variable(*operand, variable))
            return true;
    return node->variable == variable;
}

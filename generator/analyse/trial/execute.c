/* One function for each kind of node. It also notes the constants that the code compares with, so
 * that later trials can use them as data. */
#include "analyse/trial/execute.h"

#include <math.h>

enum { DEEPEST_NESTING = 400, LARGEST_DEFAULTS = 256 };

typedef struct Activation {
    const Function *function;
    int64_t *slots;
    IrKind jump; /* that is under way: IR_BREAK, IR_CONTINUE or IR_RETURN; otherwise 0 */
    Datum returned;
    const struct Activation *caller;
} Activation;

typedef struct {
    World *world;
    Activation *active;
    int depth;
    Location where;   /* of the latest node outside the libraries */
    int64_t defaults; /* the members' default values, for the braces that come next; or 0 */
} Execution;

static Datum execute(Execution *run, const Ir *node);

static Datum pointer_to(int64_t address)
{
    return (Datum){.number = integer_number(POINTER_TYPE, address)};
}

static Datum operand(Execution *run, const Ir *node, size_t n)
{
    return n < node->operands.count ? execute(run, node->operands.items[n]) : (Datum){0};
}

static Number number_from(Execution *run, const Ir *node, size_t n)
{
    return datum_of(run->world, operand(run, node, n).number).number;
}

static bool goes_on(const Execution *run)
{
    return !run->active->jump && !is_abandoned(run->world);
}

/* Starts a braced initialiser: a member has its default value if it has one, and otherwise zero. */
static void fill_braces(Execution *run, int64_t address, Type type, int64_t defaults)
{
    const Byte *given = defaults ? bytes_at(run->world, defaults, type.size) : NULL;
    Byte *bytes = bytes_at(run->world, address, type.size);
    if (defaults && type.kind == TYPE_ARRAY)
        abandon(run->world);
    for (int64_t n = 0; bytes && n < type.size; n++)
        bytes[n] = given && given[n].kind ? given[n] : (Byte){.kind = BYTE_KNOWN};
}

static int64_t address_of_global(World *world, const Variable *global)
{
    const int64_t count = (int64_t)global->table.values.count;
    if (global->is_real_known) {
        const int64_t address = new_block(world, global->type.size);
        store_datum(world, address, global->type,
                    datum_of(world, real_number(global->type, global->real)));
        return address;
    }
    if (!count)
        return made_up_address(hash_text(global->name));
    const int64_t address = new_block(world, global->type.size);
    const Type type = global->table.type;
    for (int64_t n = 0; n < count; n++)
        store_datum(world, address + n * type.size, type,
                    datum_of(world, integer_number(type, global->table.values.items[n])));
    return address;
}

static Datum execute_variable(Execution *run, const Ir *node)
{
    const Variable *variable = node->variable;
    if (variable->storage >= STORAGE_GLOBAL)
        return pointer_to(address_of_global(run->world, variable));
    int64_t *slot = &run->active->slots[variable->slot];
    if (node->kind == IR_VARIABLE && *slot)
        return pointer_to(*slot);
    *slot = new_block(run->world, variable->type.size);
    const bool sets_defaults = run->active->function->kind == FUNCTION_IMPLICIT;
    if (equal(variable->name, "(braces)"))
        fill_braces(run, *slot, variable->type, sets_defaults ? 0 : run->defaults);
    run->defaults = sets_defaults ? run->defaults : 0;
    return pointer_to(*slot);
}

static Number moved(Number base, int64_t index, int64_t stride)
{
    return integer_number(POINTER_TYPE,
                          (int64_t)((uint64_t)base.integer + (uint64_t)index * (uint64_t)stride));
}

static Datum execute_address(Execution *run, const Ir *node)
{
    const Number base = number_from(run, node, 0);
    const int64_t index = node->operands.count > 1 ? number_from(run, node, 1).integer : 0;
    if (node->length > 0 && (index < 0 || index >= node->length))
        return abandon(run->world);
    return (Datum){.number = moved(moved(base, index, node->stride), 1, node->number)};
}

static Number compute(World *world, Operator operation, Type type, Number left, Number right)
{
    const Number result = computed_number(operation, type, left, right);
    if (isinf(result.real) && isfinite(left.real) && isfinite(right.real))
        abandon(world);
    if ((operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT) && isfinite(result.real))
        world->scale = fmax(world->scale, fabs(result.real));
    return result;
}

static bool is_literal(const Ir *node)
{
    const bool has_one_operand =
        (node->kind == IR_CONVERT || node->kind == IR_OPERATOR) && node->operands.count == 1;
    return has_one_operand ? is_literal(node->operands.items[0]) : node->kind == IR_CONSTANT;
}

static Datum execute_operator(Execution *run, const Ir *node)
{
    const Number left = number_from(run, node, 0);
    const Number right = node->operands.count > 1 ? number_from(run, node, 1) : left;
    if (is_comparison(node->operation))
        for (size_t n = 0; n < node->operands.count; n++)
            if (is_literal(node->operands.items[n]))
                note_constant(run->world, real_of(n ? right : left));
    const bool is_mask = node->operation == OPERATOR_AND && right.integer < INT64_MAX;
    if ((is_mask || node->operation == OPERATOR_REMAINDER) && is_literal(node->operands.items[1]))
        note_period(run->world, right.integer + is_mask);
    return datum_of(run->world, compute(run->world, node->operation, node->type, left, right));
}

static Number updated(World *world, const Ir *node, Number old, Number value)
{
    if (node->type.kind == TYPE_POINTER && node->operation != OPERATOR_UNKNOWN)
        return moved(old, value.integer,
                     node->operation == OPERATOR_ADD ? node->stride : -node->stride);
    return converted_number(
        compute(world, node->operation, value.type, converted_number(old, value.type), value),
        node->type);
}

/* Whether a store sets a member's default value. An implicit constructor runs with a null `this`,
 * so the address is the member's offset. That does not hold in a member's own constructor. */
static bool is_default_value(const Execution *run, int64_t address)
{
    const Activation *active = run->active;
    return address >= 0 && address < LARGEST_DEFAULTS &&
           active->function->kind == FUNCTION_IMPLICIT && active->caller &&
           active->caller->function->kind != FUNCTION_IMPLICIT;
}

static Datum execute_store(Execution *run, const Ir *node)
{
    World *world = run->world;
    Datum value = operand(run, node, 1);
    int64_t address = number_from(run, node, 0).integer;
    if (is_default_value(run, address)) {
        run->defaults = run->defaults ? run->defaults : new_block(world, LARGEST_DEFAULTS);
        address += run->defaults;
    }
    Datum old = value;
    if (node->operation) {
        old = load_datum(world, address, node->type);
        value = datum_of(world, updated(world, node, old.number, value.number));
    }
    if (is_watched(world, pointer_to(address).number))
        world->latest_update = run->where;
    store_datum(world, address, (Type){node->type.kind, node->type.size - node->number}, value);
    return node->yields == YIELDS_ADDRESS     ? pointer_to(address)
           : node->yields == YIELDS_OLD_VALUE ? old
                                              : value;
}

static Datum call_primitive(World *world, const Function *primitive, Type type,
                            const Datum *arguments, size_t count)
{
    Number *numbers = arena_alloc((count + 1) * sizeof(Number));
    uint64_t key = hash_text(primitive->name);
    for (size_t n = 0; n < count; n++) {
        numbers[n] = arguments[n].number;
        const Byte *object = arguments[n].bytes;
        /* It could use the running value unseen. */
        if (object ? object->is_watched : is_watched(world, numbers[n]))
            return abandon(world);
        if (numbers[n].type.kind != TYPE_POINTER)
            key = scrambled(key ^ bits_of(numbers[n]));
    }
    if (is_one_of(primitive->name,
                  "__assert* abort exit __trap __builtin_trap __builtin_unreachable"))
        return abandon(world);
    if (count == 1 && equal(primitive->name, "__ldg"))
        return load_datum(world, numbers[0].integer, type);
    const Number result = maths_result(primitive->name, type, numbers, count);
    return result.type.kind ? datum_of(world, result) : invented_datum(world, key, type);
}

static Datum call(Execution *run, const Function *function, const Datum *arguments, size_t count)
{
    World *world = run->world;
    if (!function->body)
        return abandon(world);
    Activation active = {function, arena_alloc((function->slot_count + 1) * sizeof(int64_t)),
                         .caller = run->active};
    Activation *caller = run->active;
    run->active = &active;
    for (size_t n = 0; n < function->parameters.count && goes_on(run); n++) {
        const Variable *parameter = function->parameters.items[n];
        const Datum value = n < count ? arguments[n]
                            : parameter->default_argument
                                ? execute(run, parameter->default_argument)
                                : pointer_to(0);
        active.slots[parameter->slot] = new_block(world, parameter->type.size);
        store_datum(world, active.slots[parameter->slot], parameter->type, value);
    }
    execute(run, function->body);
    run->active = caller;
    run->defaults = function->kind >= FUNCTION_IMPLICIT ? run->defaults : 0;
    return active.returned;
}

static Datum execute_call(Execution *run, const Ir *node)
{
    const Function *function =
        node->function->in_floats ? node->function->in_floats : node->function;
    const size_t count = node->operands.count;
    Datum *arguments = arena_alloc((count + 1) * sizeof(Datum));
    for (size_t n = 0; n < count; n++)
        arguments[n] = operand(run, node, n);
    /* A model that is one `return` is exact. */
    if (function->kind == FUNCTION_PRIMITIVE && function->body && function->body->kind != IR_RETURN)
        return call_primitive(run->world, function, node->type, arguments, count);
    return call(run, function, arguments, count);
}

static bool holds(Execution *run, const Ir *node)
{
    return real_of(number_from(run, node, 0)) != 0;
}

static void end_jump(Execution *run, IrKind jump)
{
    if (run->active->jump == jump)
        run->active->jump = 0;
}

static void execute_loop(Execution *run, const Ir *node)
{
    while (goes_on(run) && holds(run, node)) {
        operand(run, node, 1);
        end_jump(run, IR_CONTINUE);
        operand(run, node, 2);
    }
    end_jump(run, IR_BREAK);
}

static void execute_switch(Execution *run, const Ir *node)
{
    const int64_t value = number_from(run, node, 0).integer;
    size_t start = node->operands.count;
    for (size_t n = 1; n < node->operands.count; n++) {
        const Ir *step = node->operands.items[n];
        if (step->kind == IR_CASE)
            note_constant(run->world, (double)step->number);
        if (step->kind == IR_CASE ? step->number == value
                                  : step->kind == IR_DEFAULT && start == node->operands.count)
            start = n;
    }
    run->world->steps += (int64_t)node->operands.count;
    for (size_t n = start; n < node->operands.count; n++)
        operand(run, node, n);
    end_jump(run, IR_BREAK);
}

static Datum execute_node(Execution *run, const Ir *node)
{
    World *world = run->world;
    Datum value = {0};
    switch (node->kind) {
    case IR_CONSTANT:
        return datum_of(world, node->type.kind == TYPE_FLOAT
                                   ? real_number(node->type, node->real)
                                   : integer_number(node->type, node->number));
    case IR_VARIABLE:
    case IR_DECLARE:
        return execute_variable(run, node);
    case IR_OPERATOR:
        return execute_operator(run, node);
    case IR_CONVERT:
        return converted_datum(world, operand(run, node, 0), node->type);
    case IR_ADDRESS:
        return execute_address(run, node);
    case IR_LOAD:
        return load_datum(world, number_from(run, node, 0).integer, node->type);
    case IR_STORE:
        return execute_store(run, node);
    case IR_CALL:
        return execute_call(run, node);
    case IR_SEQUENCE:
    case IR_SCOPE:
        for (size_t n = 0; n < node->operands.count && goes_on(run); n++)
            value = operand(run, node, n);
        return value;
    case IR_IF:
        return operand(run, node, holds(run, node) ? 1 : 2);
    case IR_LOOP:
        execute_loop(run, node);
        return value;
    case IR_SWITCH:
        execute_switch(run, node);
        return value;
    case IR_RETURN:
    case IR_BREAK:
    case IR_CONTINUE:
        run->active->returned = operand(run, node, 0);
        run->active->jump = node->kind;
        return value;
    case IR_OPAQUE:
        if (node->operands.count || node->effects & (EFFECT(MEMORY) | EFFECT(UNSEEN)))
            return node->is_modelled ? value : abandon(world);
        return node->type.kind ? invented_datum(world, hash_text(node->reason), node->type) : value;
    default: /* the labels, which their switch reads */
        return value;
    }
}

static Datum execute(Execution *run, const Ir *node)
{
    run->world->steps++;
    if (is_abandoned(run->world) || run->depth == DEEPEST_NESTING)
        return abandon(run->world);
    if (run->active->jump)
        return (Datum){0};
    if (node->span.start.line && !run->active->function->is_library)
        run->where = node->span.start;
    run->depth++;
    const Datum value = execute_node(run, node);
    run->depth--;
    return value;
}

void execute_function(World *world, const Function *function, const Datum *arguments, size_t count)
{
    Execution run = {.world = world};
    call(&run, function, arguments, count);
}

/* A definite-assignment analysis with constant propagation, on the state of assigned_bytes.h. A
 * call is followed only if it gets the address of a local. A loop that cannot be unrolled is
 * repeated until its state stops changing. */
#include "analyse/private_variables.h"

#include "analyse/assigned_bytes.h"

/* Past these it no longer unrolls or follows calls, and past twice the steps it gives up. */
enum { MOST_STEPS = 200000, MOST_ITERATIONS = 256, DEEPEST_CALL = 16 };

typedef struct {
    Local **locals; /* by slot */
    size_t count;
    int depth;
    bool may_jump; /* past any store, as by `goto` */
    Assigned returned;
    KnownValue result;
} Frame;

typedef struct {
    Assigned *broken, *continued;
} Exits;

typedef struct {
    OutlinedLoop *loop;
    Assigned state;
    Frame *frame;
    Exits exits;
    Location where;
    long steps;
} Run;

static KnownValue evaluate(Run *run, const Ir *node);

static KnownValue number(int64_t value, Type type)
{
    const int64_t limit = INT64_C(1) << (type.size < 4 ? 8 * type.size - 1 : 31);
    const bool fits =
        is_integer_type(type) && value < limit && value >= (type.kind == TYPE_SIGNED ? -limit : 0);
    return fits ? (KnownValue){.is_known = true, .number = value} : (KnownValue){0};
}

static KnownValue escaped(Run *run, KnownValue value)
{
    escape_value(&run->state, value, run->where);
    return (KnownValue){0};
}

static KnownValue fold(Operator operation, Type type, int64_t a, int64_t b)
{
    const int64_t results[OPERATOR_COUNT] = {[OPERATOR_ADD] = a + b,
                                             [OPERATOR_SUBTRACT] = a - b,
                                             [OPERATOR_MULTIPLY] = a * b,
                                             [OPERATOR_DIVIDE] = b ? a / b : 0,
                                             [OPERATOR_REMAINDER] = b ? a % b : 0,
                                             [OPERATOR_AND] = a & b,
                                             [OPERATOR_OR] = a | b,
                                             [OPERATOR_XOR] = a ^ b,
                                             [OPERATOR_LESS] = (a < b),
                                             [OPERATOR_LESS_EQUAL] = a <= b,
                                             [OPERATOR_GREATER] = (a > b),
                                             [OPERATOR_GREATER_EQUAL] = a >= b,
                                             [OPERATOR_EQUAL] = a == b,
                                             [OPERATOR_NOT_EQUAL] = a != b,
                                             [OPERATOR_NEGATE] = -a,
                                             [OPERATOR_COMPLEMENT] = ~a,
                                             [OPERATOR_NOT] = !a};
    const bool is_folded = operation >= OPERATOR_ADD && operation != OPERATOR_SHIFT_LEFT &&
                           operation != OPERATOR_SHIFT_RIGHT;
    return is_folded ? number(results[operation], type) : (KnownValue){0};
}

static KnownValue operate(Run *run, Operator operation, Type type, KnownValue a, KnownValue b)
{
    if (a.is_known && b.is_known && !a.local && !b.local)
        return fold(operation, type, a.number, b.number);
    if (a.local != b.local && !(a.local ? b : a).is_known) {
        note_address_use(&run->state, a, run->where);
        note_address_use(&run->state, b, run->where);
    }
    if (!is_comparison(operation)) {
        escaped(run, a);
        escaped(run, b);
    }
    return (KnownValue){0};
}

static KnownValue converted(Run *run, KnownValue value, Type type)
{
    if (!value.local)
        return value.is_known ? number(type.kind == TYPE_BOOL ? value.number != 0 : value.number,
                                       type.kind == TYPE_POINTER ? INT_TYPE : type)
                              : value;
    if (type.kind == TYPE_POINTER)
        return value;
    if (type.kind == TYPE_VOID || type.kind == TYPE_BOOL)
        return (KnownValue){0};
    note_address_use(&run->state, value, run->where);
    return escaped(run, value);
}

static KnownValue moved(KnownValue address, KnownValue index, int64_t stride)
{
    if (!address.local || !address.is_known || !index.is_known || index.local)
        return (KnownValue){.local = address.local};
    address.number += index.number * stride;
    return address;
}

static OuterVariable *outer_named(const Run *run, const char *name)
{
    EACH(outer, run->loop->variables)
        if ((outer->may_change || outer->gives_address) && equal(outer->spelling, name))
            return outer;
    return NULL;
}

/* Only the first local of a name stands for the outer variable. The kernel's function declares it
 * before the loop's body, which may hide it. */
static KnownValue address_of_local(Run *run, const Variable *variable)
{
    Frame *frame = run->frame;
    if ((variable->storage != STORAGE_LOCAL && variable->storage != STORAGE_PARAMETER) ||
        variable->slot >= frame->count)
        return (KnownValue){0};
    Local **local = &frame->locals[variable->slot];
    if (!*local) {
        OuterVariable *outer = frame->depth ? NULL : outer_named(run, variable->name);
        for (size_t n = 0; n < frame->count; n++)
            outer = frame->locals[n] && frame->locals[n]->outer == outer ? NULL : outer;
        *local = NEW(Local);
        **local = (Local){.outer = outer, .size = variable->type.size};
    }
    return (KnownValue){*local, true, 0};
}

static KnownValue evaluate_store(Run *run, const Ir *node)
{
    KnownValue value = evaluate(run, node->operands.items[1]);
    const KnownValue address = evaluate(run, node->operands.items[0]);
    KnownValue old = {0};
    /* A bit-field is stored through its whole struct, whose other members it keeps. */
    if (node->type.kind == TYPE_OBJECT && is_integer_type(node->operands.items[1]->type))
        load_known(&run->state, address, node->type, run->where);
    if (node->operation) {
        old = load_known(&run->state, address, node->type, run->where);
        value = node->stride ? moved(old, value,
                                     node->operation == OPERATOR_ADD ? node->stride : -node->stride)
                             : operate(run, node->operation, node->type, old, value);
        if (node->stride && node->operation != OPERATOR_ADD && node->operation != OPERATOR_SUBTRACT)
            value = (KnownValue){.local = value.local};
    }
    store_known(&run->state, address, node->type, value, !run->frame->may_jump, run->where);
    return node->yields == YIELDS_ADDRESS     ? address
           : node->yields == YIELDS_OLD_VALUE ? old
                                              : value;
}

static KnownValue joined(Run *run, KnownValue a, KnownValue b)
{
    if (a.local != b.local) {
        escaped(run, a);
        return escaped(run, b);
    }
    return a.is_known && b.is_known && a.number == b.number ? a : (KnownValue){.local = a.local};
}

static void leave_to(Run *run, Assigned *target)
{
    if (target)
        join_assigned(target, &run->state, run->where);
    run->state.is_live = false;
}

static KnownValue evaluate_if(Run *run, const Ir *node)
{
    const KnownValue test = evaluate(run, node->operands.items[0]);
    if (test.is_known && !test.local)
        return evaluate(run, node->operands.items[test.number ? 1 : 2]);
    Assigned other = copy_of_assigned(&run->state);
    const KnownValue first = evaluate(run, node->operands.items[1]);
    const Assigned after_first = run->state;
    run->state = other;
    const KnownValue second = evaluate(run, node->operands.items[2]);
    other = after_first;
    join_assigned(&run->state, &other, run->where);
    return node->type.kind == TYPE_VOID ? (KnownValue){0} : joined(run, first, second);
}

static void evaluate_loop(Run *run, const Ir *node)
{
    const Exits outer = run->exits;
    Assigned after = {0};
    Assigned head = {0}; /* once it is not unrolled: what holds before every later iteration */
    for (int iteration = 0; run->state.is_live && run->steps < 2 * MOST_STEPS; iteration++) {
        const bool must_settle =
            after.is_live || iteration > MOST_ITERATIONS || run->steps > MOST_STEPS;
        if (must_settle && !join_assigned(&head, &run->state, run->where))
            break;
        if (must_settle)
            run->state = copy_of_assigned(&head);
        Assigned continued = {0};
        run->exits = (Exits){&after, &continued};
        const KnownValue test = evaluate(run, node->operands.items[0]);
        const bool is_known = test.is_known && !test.local;
        if (!is_known || !test.number) {
            Assigned leaving = copy_of_assigned(&run->state);
            join_assigned(&after, &leaving, run->where);
        }
        if (is_known && !test.number)
            break;
        evaluate(run, node->operands.items[1]);
        join_assigned(&run->state, &continued, run->where);
        evaluate(run, node->operands.items[2]);
    }
    run->state = after;
    run->exits = outer;
}

static void evaluate_switch(Run *run, const Ir *node)
{
    Assigned *outer = run->exits.broken;
    Assigned after = {0};
    evaluate(run, node->operands.items[0]);
    const Assigned entry = copy_of_assigned(&run->state);
    bool has_default = false;
    run->exits.broken = &after;
    run->state.is_live = false;
    for (size_t n = 1; n < node->operands.count; n++) {
        const Ir *statement = node->operands.items[n];
        has_default |= statement->kind == IR_DEFAULT;
        if (statement->kind == IR_CASE || statement->kind == IR_DEFAULT) {
            Assigned entering = copy_of_assigned(&entry);
            join_assigned(&run->state, &entering, run->where);
        }
        evaluate(run, statement);
    }
    Assigned skipping = has_default ? (Assigned){0} : entry;
    join_assigned(&run->state, &skipping, run->where);
    join_assigned(&run->state, &after, run->where);
    run->exits.broken = outer;
}

static bool has_goto(const Ir *node)
{
    EACH(operand, node->operands)
        if (has_goto(*operand))
            return true;
    return node->kind == IR_OPAQUE && node->is_jump;
}

static Frame new_frame(const Function *function, int depth)
{
    return (Frame){.locals = arena_alloc((function->slot_count + 1) * sizeof(Local *)),
                   .count = function->slot_count,
                   .depth = depth,
                   .may_jump = has_goto(function->body)};
}

/* Forgets the locals of a call that has ended. The addresses that they hold do not escape. */
static void drop_frame(const Frame *frame, Assigned *state)
{
    size_t kept = 0;
    EACH(cell, state->cells) {
        bool is_own = false;
        for (size_t n = 0; n < frame->count; n++)
            is_own |= frame->locals[n] == cell->local;
        if (!is_own)
            state->cells.items[kept++] = *cell;
    }
    state->cells.count = kept;
}

static KnownValue evaluate_call(Run *run, const Ir *node)
{
    const Function *callee = node->function;
    LIST(KnownValue) arguments = {0};
    bool has_address = false;
    EACH(operand, node->operands) {
        const KnownValue argument = evaluate(run, *operand);
        has_address |= argument.local != NULL;
        PUSH(arguments, argument);
    }
    if (!has_address)
        return (KnownValue){0};
    if (!callee->body || callee->effects || arguments.count > callee->parameters.count ||
        run->frame->depth == DEEPEST_CALL || run->steps > MOST_STEPS) {
        EACH(argument, arguments)
            escaped(run, *argument);
        return (KnownValue){0};
    }
    Frame *caller = run->frame;
    Frame frame = new_frame(callee, caller->depth + 1);
    frame.may_jump |= caller->may_jump;
    run->frame = &frame;
    for (size_t n = 0; n < arguments.count; n++)
        store_known(&run->state, address_of_local(run, callee->parameters.items[n]),
                    callee->parameters.items[n]->type, arguments.items[n], true, run->where);
    evaluate(run, callee->body);
    drop_frame(&frame, &run->state);
    join_assigned(&run->state, &frame.returned, run->where);
    run->frame = caller;
    return frame.result;
}

static void evaluate_return(Run *run, const Ir *node)
{
    Frame *frame = run->frame;
    const KnownValue value =
        node->operands.count ? evaluate(run, node->operands.items[0]) : (KnownValue){0};
    if (run->state.is_live)
        frame->result = frame->returned.is_live ? joined(run, frame->result, value) : value;
    drop_frame(frame, &run->state);
    leave_to(run, &frame->returned);
}

/* Its operands may run any number of times, in any order. */
static void evaluate_opaque(Run *run, const Ir *node)
{
    const bool could_jump = run->frame->may_jump;
    const bool is_control = node->effects & (EFFECT(MEMORY) | EFFECT(LOOP) | EFFECT(UNSEEN));
    if (node->effects & EFFECT(LOOP))
        forget_values(&run->state, run->where);
    run->frame->may_jump |= is_control;
    EACH(operand, node->operands) {
        Assigned skipping = copy_of_assigned(&run->state);
        escaped(run, evaluate(run, *operand));
        if (is_control)
            join_assigned(&run->state, &skipping, run->where);
    }
    run->frame->may_jump = could_jump;
}

static KnownValue evaluate_node(Run *run, const Ir *node)
{
    Ir *const *operands = node->operands.items;
    KnownValue value = {0};
    switch (node->kind) {
    case IR_CONSTANT:
        return number(node->number, node->type.kind == TYPE_POINTER ? INT_TYPE : node->type);
    case IR_VARIABLE:
    case IR_DECLARE:
        return address_of_local(run, node->variable);
    case IR_OPERATOR:
        value = evaluate(run, operands[0]);
        return operate(run, node->operation, node->type, value,
                       node->operands.count > 1 ? evaluate(run, operands[1]) : number(0, INT_TYPE));
    case IR_CONVERT:
        return converted(run, evaluate(run, operands[0]), node->type);
    case IR_ADDRESS:
        value = moved(evaluate(run, operands[0]), number(1, INT_TYPE), node->number);
        return node->operands.count > 1 ? moved(value, evaluate(run, operands[1]), node->stride)
                                        : value;
    case IR_LOAD:
        value = evaluate(run, operands[0]);
        return load_known(&run->state, value, node->type, run->where);
    case IR_STORE:
        return evaluate_store(run, node);
    case IR_CALL:
        return evaluate_call(run, node);
    case IR_IF:
        return evaluate_if(run, node);
    case IR_LOOP:
        evaluate_loop(run, node);
        break;
    case IR_SWITCH:
        evaluate_switch(run, node);
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        leave_to(run, node->kind == IR_BREAK ? run->exits.broken : run->exits.continued);
        break;
    case IR_RETURN:
        evaluate_return(run, node);
        break;
    case IR_OPAQUE:
        evaluate_opaque(run, node);
        break;
    default:
        EACH(operand, node->operands)
            value = evaluate(run, *operand);
    }
    return value;
}

static KnownValue evaluate(Run *run, const Ir *node)
{
    if (!run->state.is_live && !run->frame->may_jump)
        return (KnownValue){0};
    run->state.is_live = true;
    run->steps++;
    const Location outer = run->where;
    /* A message points at the loop's own line, and not into a helper. */
    if (node->span.start.line && !run->frame->depth)
        run->where = node->span.start;
    const KnownValue value = evaluate_node(run, node);
    run->where = outer;
    return value;
}

void find_private_variables(const Function *function, OutlinedLoop *loop)
{
    Frame frame = new_frame(function, 0);
    Run run = {.loop = loop, .state = {.is_live = true}, .frame = &frame, .where = loop->where};
    bool has_work = false;
    EACH(outer, loop->variables)
        has_work |= outer->may_change || outer->gives_address;
    if (!has_work)
        return;
    EACH(parameter, function->parameters)
        address_of_local(&run, *parameter);
    evaluate(&run, function->body);
    EACH(outer, loop->variables)
        if (run.steps >= 2 * MOST_STEPS && outer->may_change && !outer->early_load.line)
            outer->early_load = outer->store = loop->where;
}

/* One function for each kind of node. Loops are in loops.c, operators in arithmetic.c, and loads
 * and stores in memory.c. */
#include "analyse/interpret/evaluate.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/arithmetic.h"
#include "analyse/interpret/elements.h"
#include "analyse/interpret/lane_parts.h"
#include "analyse/interpret/leaks.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/loops.h"
#include "analyse/interpret/memory.h"
#include "analyse/interpret/operands.h"
#include "analyse/interpret/origins.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/scan_runs.h"
#include "analyse/interpret/sites.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

enum { DEEPEST_NESTING = 1500 };

static const Value *operand(Machine *machine, const Ir *node, size_t n)
{
    return n < node->operands.count ? evaluate(machine, node->operands.items[n]) : NULL;
}

static void move_to(Machine *machine, const Ir *node)
{
    /* A place in a library would tell the user little. */
    if (node->span.start.line && !machine->frame->function->is_library)
        machine->where = node->span.start;
}

static void add_arithmetic(Machine *machine, double operations)
{
    machine->cost.arithmetic += machine->is_dry_run ? 0 : machine->weight * operations;
}

static void count_operation(Machine *machine, Type type)
{
    add_arithmetic(machine, type.kind == TYPE_FLOAT ? 1 : 0.25);
}

/* A jump to a case may pass a declaration. */
static const Value *address_of_variable(Machine *machine, const Ir *node)
{
    const Variable *variable = node->variable;
    if (variable->storage >= STORAGE_GLOBAL)
        return pointer_value(global_region(machine, variable), ZERO);
    Region **slot = &machine->frame->slots[variable->slot];
    if (node->kind == IR_DECLARE || !*slot || (*slot)->has_ended)
        *slot = new_local(machine, variable);
    return pointer_value(*slot, ZERO);
}

static const Value *evaluate_operator(Machine *machine, const Ir *node)
{
    const Value **operands = evaluate_operands(machine, node);
    if (operands[1])
        count_operation(machine, node->type);
    return operate(machine, node->operation, node->type, operands[0], operands[1]);
}

static const Value *evaluate_address(Machine *machine, const Ir *node)
{
    const Value **operands = evaluate_operands(machine, node);
    const Value *base = operands[0];
    const Value *index = operands[1];
    int64_t constant = 0;
    move_to(machine, node);

    /* Even where kgen unrolls a loop, a compiler may not. */
    if (index && !has_constant_value(node->operands.items[1], &constant))
        EACH(target, base->targets)
            if (target->region->kind == REGION_LOCAL)
                note_reason(machine, &machine->found.local_memory, target->region->variable->name);
    return remembered_address(machine, node,
                              advance(machine, base, index, node->stride, node->number));
}

static const Value *combine(Machine *machine, const Ir *node, const Value *old, const Value *value)
{
    const Type computed = node->operands.items[1]->type;
    const bool adds = node->operation == OPERATOR_ADD;
    count_operation(machine, computed);
    if (node->type.kind == TYPE_POINTER && (adds || node->operation == OPERATOR_SUBTRACT))
        return advance(machine, old, value, adds ? node->stride : -node->stride, 0);
    return convert(
        machine,
        operate(machine, node->operation, computed, convert(machine, old, computed), value),
        node->type);
}

static bool reads_from(const Ir *value, const Ir *address)
{
    if (value->kind == IR_LOAD)
        return is_same_tree(value->operands.items[0], address);
    if (value->kind == IR_OPERATOR || value->kind == IR_CONVERT)
        EACH(inner, value->operands)
            if (reads_from(*inner, address))
                return true;
    return false;
}

/* Sets `has_choice` if one iteration stores a value for a later one, which then has two possible
 * sources. That holds even where kgen unrolls the loop. A constant does not count, nor does a value
 * that is computed from the old one. */
static void note_carried(Machine *machine, const Ir *node, const Value *address)
{
    const Ir *value = node->operands.items[1];
    const Ir *unconverted = value->kind == IR_CONVERT ? value->operands.items[0] : value;
    if (machine->is_dry_run || !machine->loop_mark || node->operation ||
        unconverted->kind == IR_CONSTANT || reads_from(value, node->operands.items[0]))
        return;
    EACH(target, address->targets)
        machine->found.has_choice |= target->region->number < machine->loop_mark;
}

/* A local may be a base, whose padding at the end holds members of the derived class. */
static Type stored_type(const Ir *node, const Value *address)
{
    const bool is_local =
        address->targets.count == 1 && address->targets.items[0].region->kind == REGION_LOCAL;
    return (Type){node->type.kind, node->type.size - (is_local ? node->number : 0)};
}

/* Whether a store may leave some of its type's bytes alone. A store to a bit-field has the type of
 * its whole class. A store to a base class skips its padding, which may hold members of the derived
 * class. */
static bool may_skip_bytes(const Machine *machine, const Ir *node, const Region *region)
{
    if (node->type.kind != TYPE_OBJECT)
        return false;
    const Array array = array_of_region(machine->kernel, region);
    const bool is_whole_element =
        node->type.size == array.element_size && node->number == array.element_padding;
    return node->operands.items[1]->type.kind != TYPE_OBJECT || (node->number && !is_whole_element);
}

/* As in `*(x < 0 ? below : above) += 1`. */
static bool chooses_accumulator(const Value *address)
{
    EACH(target, address->targets)
        if (!target->region->reduction)
            return false;
    return address->targets.count > 1 && !address->running.kind;
}

/* Updates each of the possible accumulators in turn, so that their running values do not mix. */
static const Value *update_each(Machine *machine, const Ir *node, const Value *address,
                                const Value *contribution)
{
    const Value *either = NULL;
    EACH(target, address->targets) {
        const Value *one = pointer_value(target->region, target->offset);
        const Value *old = load(machine, one, node->type);
        either = join_values(machine, old, NULL, combine(machine, node, old, contribution), NULL);
        store(machine, one, node->type, either);
        note_reason(machine, &machine->found.local_memory, target->region->variable->name);
    }
    return node->yields == YIELDS_ADDRESS ? address : either;
}

/* As in C++17, the right side comes first. */
static const Value *evaluate_store(Machine *machine, const Ir *node)
{
    const Value *value = operand(machine, node, 1);
    const Value *address = operand(machine, node, 0);
    if (!machine->state.is_reachable)
        return &unknown_value;
    move_to(machine, node);
    if (node->operation && chooses_accumulator(address))
        return update_each(machine, node, address, value);
    machine->update = node->operation;
    const Value *old = node->operation ? load(machine, address, node->type) : NULL;
    machine->update = OPERATOR_NONE;
    const Value *bits = value;
    if (old)
        value = combine(machine, node, old, value);
    note_store_site(machine, node, address, sets_bits(node->operation) ? bits : value);
    store(machine, address, stored_type(node, address), value);
    EACH(target, address->targets)
        if (target->region->kind == REGION_ARRAY && may_skip_bytes(machine, node, target->region))
            use_as_value(machine, address);
    note_carried(machine, node, address);
    if (node->yields == YIELDS_ADDRESS)
        return address;
    /* A bit-field may not hold all of what is stored. */
    if (node->type.kind == TYPE_OBJECT && value->kind == VALUE_INTEGER)
        return &unknown_value;
    return old && node->yields == YIELDS_OLD_VALUE ? old : value;
}

static bool can_enter(Machine *machine, const Function *function)
{
    for (const Frame *frame = machine->frame; frame; frame = frame->caller) {
        if (frame->function == function) {
            give_up(machine, format("the recursion of '%s'", function->name));
            return false;
        }
    }
    if (function->effects & (EFFECT(UNSEEN) | EFFECT(MEMORY)))
        give_up(machine, format("'%s'", function->name));
    if (machine->copy_depth && function->kind != FUNCTION_IMPLICIT_COPY &&
        function->kind != FUNCTION_DEFAULTED)
        give_up(machine, format("'%s', which copies a member", function->name));
    return true;
}

static void bind_parameters(Machine *machine, const Value *const *arguments, size_t count)
{
    const Function *function = machine->frame->function;
    for (size_t n = 0; n < function->parameters.count; n++) {
        const Variable *parameter = function->parameters.items[n];
        const Value *value = n < count ? arguments[n]
                             : parameter->default_argument
                                 ? evaluate(machine, parameter->default_argument)
                             : parameter->type.kind == TYPE_POINTER && !count ? null_pointer()
                                                                              : &unknown_value;
        Region *region = machine->frame->slots[parameter->slot] = new_local(machine, parameter);
        store(machine, pointer_value(region, ZERO), parameter->type, value);
    }
    for (size_t n = function->parameters.count; n < count; n++) {
        use_as_value(machine, arguments[n]);
        EACH(target, arguments[n]->targets)
            if (target->region->kind == REGION_LOCAL || target->region->kind == REGION_ARRAY)
                give_up(machine, format("a pointer that it passes to '%s'", function->name));
    }
}

const Value *call_function(Machine *machine, const Function *function,
                           const Value *const *arguments, size_t count)
{
    if (!machine->state.is_reachable || !can_enter(machine, function))
        return &unknown_value;
    add_arithmetic(machine, function->arithmetic);
    machine->steps += LINK_STEPS * (double)function->slot_count;
    Frame frame = {.function = function,
                   .slots = arena_alloc(function->slot_count * sizeof(Region *)),
                   .caller = machine->frame};
    const size_t locals = machine->locals.count;
    const Write *start = machine->state.writes;
    machine->frame = &frame;
    const Path *path = machine->state.path;
    const bool is_atomic = function->effects & EFFECT(ORDERED);
    machine->copy_depth += function->kind == FUNCTION_IMPLICIT_COPY;
    machine->atomic_count += is_atomic;
    if (is_atomic || (machine->lane_code && prints_or_allocates(function)))
        note_lane_effect(machine);
    note_early_call(machine, function);
    machine->atomic_depth += is_atomic;
    bind_parameters(machine, arguments, count);
    evaluate(machine, function->body);
    machine->atomic_depth -= is_atomic;
    machine->copy_depth -= function->kind == FUNCTION_IMPLICIT_COPY;
    machine->frame = frame.caller;
    const Outcome outcome =
        join_outcomes(machine, frame.returned, (Outcome){machine->state, &unknown_value});
    machine->state = outcome.state;
    machine->state.path = path;
    end_locals(machine, locals, start);
    return outcome.value;
}

static bool rounds_to_whole(const Function *primitive)
{
    return is_one_of(without(primitive->name, "__builtin_"),
                     "floor* ceil* trunc* round* rint* nearbyint*") &&
           primitive->is_library;
}

static const Value *evaluate_call(Machine *machine, const Ir *node)
{
    if (machine->steps > FOLLOWED_STEPS) {
        EACH(entered, machine->entered_late)
            if (*entered == node->function)
                return &unknown_value;
        PUSH(machine->entered_late, node->function);
    }
    const Value **arguments = evaluate_operands(machine, node);
    move_to(machine, node);
    note_collective(machine, node, arguments);
    const Function *callee = callee_to_follow(machine, node->function, arguments);
    const Value *result = call_function(machine, callee, arguments, node->operands.count);
    if (result->kind == VALUE_UNKNOWN)
        result = tagged_like(any_value(machine, node->type), result);
    if (callee->kind != FUNCTION_PRIMITIVE)
        return result;
    /* What an atomic or a shuffle gives does not follow from its arguments. */
    const Origin *origin = node->function->effects ? NULL : result->origin;
    return tagged(result, rounds_to_whole(node->function) ? whole_origin(origin) : origin,
                  running_of_primitive(machine, node->function, arguments, node->operands.count,
                                       result->running));
}

static const Value *evaluate_sequence(Machine *machine, const Ir *node)
{
    const size_t locals = machine->locals.count;
    const Write *start = machine->state.writes;
    const Value *value = &unknown_value;
    EACH(step, node->operands)
        value = evaluate(machine, *step);
    if (node->kind == IR_SCOPE)
        end_locals(machine, locals, start);
    return value;
}

static const Value *evaluate_if(Machine *machine, const Ir *node)
{
    const Value *condition = operand(machine, node, 0);
    use_as_value(machine, condition);
    const State before = machine->state;
    Outcome outcomes[2];
    for (size_t n = 0; n < 2; n++) {
        machine->state = assume(machine, before, condition, n == 0);
        const Value *value = operand(machine, node, n + 1);
        outcomes[n] =
            (Outcome){machine->state, node->type.kind == TYPE_VOID ? &unknown_value : value};
    }
    const Outcome joined = join_outcomes(machine, outcomes[0], outcomes[1]);
    machine->state = joined.state;
    return joined.value;
}

static const Value *matches(Machine *machine, const Value *value, const Ir *label)
{
    const Type type = is_integer_type(value->type) ? value->type : INT_TYPE;
    return operate(machine, OPERATOR_EQUAL, BOOL_TYPE, value,
                   integer_value(machine, type, from_number(label->number), true));
}

static void evaluate_switch(Machine *machine, const Ir *node)
{
    const Value *value = operand(machine, node, 0);
    use_as_value(machine, value);
    const State before = machine->state;
    State unmatched = before;
    EACH(step, node->operands)
        if ((*step)->kind == IR_CASE)
            unmatched = assume(machine, unmatched, matches(machine, value, *step), false);
    Frame *frame = machine->frame;
    const State exits[] = {frame->continues ? *frame->continues : (State){0},
                           frame->returned.state};
    State breaks = {0};
    State *outer = frame->breaks;
    frame->breaks = &breaks;
    machine->state = (State){0};
    for (size_t n = 1; n < node->operands.count; n++) {
        const Ir *step = node->operands.items[n];
        if (step->kind == IR_CASE) {
            const State matched = assume(machine, before, matches(machine, value, step), true);
            machine->state = join_states(machine, machine->state, matched);
        } else if (step->kind == IR_DEFAULT) {
            machine->state = join_states(machine, machine->state, unmatched);
            unmatched = (State){0};
        } else {
            evaluate(machine, step);
        }
    }
    frame->breaks = outer;
    machine->state = join_states(machine, join_states(machine, machine->state, breaks), unmatched);
    if ((!frame->continues || has_same_paths(exits[0], *frame->continues)) &&
        has_same_paths(exits[1], frame->returned.state))
        machine->state.path = before.path;
}

static void jump(Machine *machine, State *destination)
{
    if (destination)
        *destination = join_states(machine, *destination, machine->state);
    machine->state = (State){0};
}

static void evaluate_return(Machine *machine, const Ir *node)
{
    const Value *value = operand(machine, node, 0);
    Frame *frame = machine->frame;
    frame->returned = join_outcomes(machine, frame->returned,
                                    (Outcome){machine->state, value ? value : &unknown_value});
    machine->state = (State){0};
}

/* A node that the IR does not describe. If the machine gives up on it, it still runs every operand,
 * whatever jumps they hold. */
static const Value *evaluate_opaque(Machine *machine, const Ir *node)
{
    const State before = machine->state;
    const bool is_followed = !(node->effects & (EFFECT(MEMORY) | EFFECT(UNSEEN)));
    if (!is_followed)
        give_up(machine, node->reason);
    machine->uses_volatile |= node->effects & EFFECT(ORDERED);
    machine->atomic_count += (node->effects & EFFECT(ORDERED)) != 0;
    if (node->effects & EFFECT(ORDERED))
        note_lane_effect(machine);
    const Origin *origin = node->operands.count ? &constant_origin : NULL;
    Running running = {0};
    EACH(inner, node->operands) {
        const Value *value = evaluate(machine, *inner);
        use_as_value(machine, value);
        origin = combined_origin(origin, origin_of(value));
        running = merge_running(machine, running,
                                is_followed ? running_of_whole(machine, value, value->type)
                                            : (Running){0});
        if (!is_followed && !running.kind)
            running = running_behind(machine, value, value->type);
        /* It may be the condition of the others. */
        if (!is_followed && node->type.kind == TYPE_VOID && value->running.kind &&
            value->type.kind == TYPE_BOOL)
            machine->state.path = extend_path(machine, machine->state.path, value, true);
        if (!is_followed && !machine->state.is_reachable)
            machine->state = before;
    }
    if (!is_followed) {
        running = running_of_unfollowed(machine, node, running);
        if (machine->state.path && machine->state.path->running.kind)
            machine->state.path = before.path;
    }
    return tagged(any_value(machine, node->type), origin, running);
}

static const Value *evaluate_node(Machine *machine, const Ir *node)
{
    const Value *first = NULL;
    switch (node->kind) {
    case IR_CONSTANT:
        if (is_integer_type(node->type))
            return integer_value(machine, node->type, from_number(node->number), true);
        if (node->type.kind == TYPE_FLOAT)
            return tagged(&unknown_value, literal_origin(node->real), (Running){0});
        return node->type.kind == TYPE_POINTER ? null_pointer() : &unknown_value;
    case IR_VARIABLE:
    case IR_DECLARE:
        return address_of_variable(machine, node);
    case IR_OPERATOR:
        return evaluate_operator(machine, node);
    case IR_CONVERT:
        return convert(machine, operand(machine, node, 0), node->type);
    case IR_ADDRESS:
        return evaluate_address(machine, node);
    case IR_LOAD:
        first = operand(machine, node, 0);
        return machine->state.is_reachable ? load(machine, first, node->type) : &unknown_value;
    case IR_STORE:
        return evaluate_store(machine, node);
    case IR_CALL:
        return evaluate_call(machine, node);
    case IR_SEQUENCE:
    case IR_SCOPE:
        return evaluate_sequence(machine, node);
    case IR_IF:
        return evaluate_if(machine, node);
    case IR_OPAQUE:
        return evaluate_opaque(machine, node);
    case IR_LOOP:
        evaluate_loop(machine, node);
        break;
    case IR_SWITCH:
        evaluate_switch(machine, node);
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        jump(machine, node->kind == IR_BREAK ? machine->frame->breaks : machine->frame->continues);
        break;
    case IR_RETURN:
        evaluate_return(machine, node);
        break;
    default: /* the labels, which their switch reads */
        break;
    }
    return &unknown_value;
}

const Value *evaluate(Machine *machine, const Ir *node)
{
    if (machine->depth == DEEPEST_NESTING)
        machine->steps += MOST_STEPS;
    if (!machine->state.is_reachable || ++machine->steps > MOST_STEPS)
        return &unknown_value;
    move_to(machine, node);
    machine->depth++;
    const OpenPart outer = node->lane_part ? enter_lane_part(machine, node) : machine->open_part;
    const Value *value = evaluate_node(machine, node);
    leave_lane_part(machine, outer, value);
    machine->depth--;
    return value;
}

/* Walks the IR with calls inlined, and gives each value a set of traits that say how it differs
 * among the threads. A loop is walked twice. The rules are heuristic: a store is reported only
 * where the traits show no sign that one thread has been picked to make it. */
#include "analyse/divergence.h"

#include "backends.h"

#include <stddef.h>

enum {
    DIFFERS = 1,
    MAY_DIFFER = 2,
    MAY_AGREE = 4,  /* it may be the same again, as after a butterfly of shuffles */
    REDUCED = 8,    /* a reduction over the threads has gone into it */
    EXCHANGED = 16, /* a value from a shuffle or from shared memory has gone into it */
    SCATTERED = 32, /* it is loaded from an address that differs */
    PICKS = 64,     /* it is a test that picks the first lane, as `lane == 0` does */
    MATCHES = 128,  /* it tests for equality, which may well hold in one thread only */
    UNEQUAL = DIFFERS | MAY_DIFFER
};
typedef unsigned Traits;

enum { ANYWHERE = -1, MOST_WORK = 4000000, NODE_WORK = 20, DEEPEST_WALK = 1500 };

typedef struct Assignment Assignment;

/* What is known of a value. */
typedef struct {
    Traits traits;
    const Variable *variable; /* that it points into, or with `contents`, is a copy of */
    int64_t offset;
    const Assignment *contents;
    const Parameter *parameter; /* that it comes from */
} Value;

/* Local memory is the list of these, newest first. */
struct Assignment {
    Value place, value;
    int64_t size;
    bool is_sure; /* it is certain to happen, so it hides the older ones */
    const Assignment *older;
};

typedef struct {
    Traits branches, loops; /* of the conditions around a node */
    Traits returns, breaks; /* and of those under which earlier jumps were made */
    Traits continues;       /* the part of `breaks` that outlasts a switch */
} Control;

typedef struct {
    const Kernel *kernel;
    Sharing sharing;
    const Function *root, *function;
    const Assignment *memory;
    Control control;
    Value returned;
    Location where;
    size_t work;
    int depth;
    Divergence found;
} Walk;

static Value walk_node(Walk *walk, const Ir *node);

static bool is_reduced(Traits traits)
{
    return (traits & (REDUCED | EXCHANGED)) && !(traits & DIFFERS);
}

/* The join of two values. `if (team.lanes > 1) part = kgen_lane_sum(team, part)` leaves a reduced
 * value either way. */
static Value join_values(Value a, Value b)
{
    Value known = a.variable || a.parameter ? a : b;
    known.traits = a.traits | b.traits;
    if ((known.traits & DIFFERS) && (is_reduced(a.traits) || is_reduced(b.traits)))
        known.traits |= MAY_AGREE;
    if (a.variable && b.variable && a.offset != b.offset)
        known.offset = ANYWHERE;
    return known;
}

static void assign(Walk *walk, Value place, int64_t size, Value value, bool is_sure)
{
    Assignment *assignment = NEW(Assignment);
    *assignment =
        (Assignment){place, value, size, is_sure && place.offset != ANYWHERE, walk->memory};
    walk->memory = assignment;
}

static Value start_of(const Variable *variable)
{
    return (Value){.variable = variable};
}

static Value read_memory(Walk *walk, const Assignment *memory, Value place, int64_t size)
{
    Value known = {0};
    for (const Assignment *at = memory; at && ++walk->work < MOST_WORK; at = at->older) {
        const int64_t inside = place.offset - at->place.offset;
        const bool is_placed = place.offset != ANYWHERE && at->place.offset != ANYWHERE;
        if (at->place.variable != place.variable ||
            (is_placed && (inside >= at->size || inside + size <= 0)))
            continue;
        const bool is_within = is_placed && inside >= 0 && inside + size <= at->size;
        Value part = at->value;
        if (part.contents) {
            part.offset = is_within && part.offset != ANYWHERE ? part.offset + inside : ANYWHERE;
            part = read_memory(walk, part.contents, part, size);
            part.traits |= at->value.traits;
        }
        known = join_values(known, part);
        if (at->is_sure && (is_within || at->size == place.variable->type.size))
            break;
    }
    return known;
}

static bool is_local(Value address)
{
    return address.variable && address.variable->storage < STORAGE_GLOBAL;
}

static Traits thread_traits(const Walk *walk)
{
    return walk->sharing == SHARING_LANES ? MAY_DIFFER : DIFFERS;
}

static Value load_from(Walk *walk, Value address, Type type)
{
    const Variable *variable = address.variable;
    Value known = {.parameter = address.parameter};
    if (is_local(address) && type.kind >= TYPE_ARRAY)
        known = (Value){0, variable, address.offset, .contents = walk->memory};
    else if (is_local(address))
        known = read_memory(walk, walk->memory, address, type.size);
    else if (variable && equal(variable->name, "threadIdx"))
        known.traits = thread_traits(walk);
    else if (variable && variable->storage == STORAGE_SHARED)
        known.traits = EXCHANGED;
    known.traits |= address.traits | (address.traits & DIFFERS ? SCATTERED : 0);
    return known;
}

static Traits traits_of(Walk *walk, Value known, Type type)
{
    return known.traits |
           (known.contents ? read_memory(walk, known.contents, known, type.size).traits : 0);
}

static bool accumulates(Operator operation)
{
    return (operation >= OPERATOR_ADD && operation <= OPERATOR_DIVIDE) ||
           operation == OPERATOR_SHIFT_LEFT || operation == OPERATOR_SHIFT_RIGHT ||
           operation == OPERATOR_XOR;
}

/* Whether the value is computed from what is at the address, as `y[i] + s` is for y[i]. */
static bool builds_on(const Ir *value, const Ir *address)
{
    const bool is_fma =
        value->kind == IR_CALL && is_one_of(value->function->name, "fma fmaf __fma*");
    if (value->kind != IR_CONVERT && !is_fma &&
        !(value->kind == IR_OPERATOR && accumulates(value->operation)))
        return false;
    EACH(operand, value->operands)
        if ((*operand)->kind == IR_LOAD ? is_same_tree((*operand)->operands.items[0], address)
                                        : builds_on(*operand, address))
            return true;
    return false;
}

/* An update such as `y[i] += s`, in a kernel without atomics. With them, it may be under a lock. */
static bool is_bare_update(const Walk *walk, const Ir *store)
{
    return !has_effect(walk->kernel, EFFECT_ORDERED) &&
           (accumulates(store->operation) ||
            builds_on(store->operands.items[1], store->operands.items[0]));
}

/* Whether it is clearly one lane's own contribution. A reduced value is not, even if only lane 0
 * has it, unless the lane's own data is mixed in. */
static bool is_own_contribution(Traits traits)
{
    return (traits & (DIFFERS | MAY_AGREE | EXCHANGED | PICKS)) == DIFFERS &&
           (traits & (REDUCED | SCATTERED)) != REDUCED;
}

/* Notes a store that all the threads would make. An `if` on the lane may pick one of them, but a
 * loop whose iterations the lanes divide does not. */
static void judge_store(Walk *walk, const Ir *store, Value address, Traits value)
{
    const Control control = walk->control;
    const Traits tests = control.branches | control.returns | control.breaks;
    const bool has_lanes = walk->sharing == SHARING_LANES;
    const char *name = address.parameter ? address.parameter->name : address.variable->name;
    if (address.parameter && address.parameter->role == ROLE_REDUCE) {
        /* `if (team.lane >= n) return` only sends idle lanes away. */
        const Traits guards = tests & SCATTERED ? tests : tests & ~(Traits)DIFFERS;
        const Traits all = value | guards | control.loops | address.traits;
        if (has_lanes && is_own_contribution(all) && !walk->found.lost_contribution.text)
            walk->found.lost_contribution = (Reason){name, walk->where};
        return;
    }
    const bool is_update = is_bare_update(walk, store);
    /* A test of the lane's own data may let just one pass, but `if (x[j] > 0) y[i] += 1` counts. */
    const bool counts_lanes =
        has_lanes && is_update && tests == (DIFFERS | SCATTERED) && !(value & UNEQUAL);
    const Traits apart = address.traits | (counts_lanes ? 0 : tests) |
                         (control.loops & (has_lanes ? MAY_DIFFER : UNEQUAL));
    if (!(apart & UNEQUAL) && (is_update || (value & (DIFFERS | MAY_AGREE)) == DIFFERS))
        PUSH(walk->found.stores, {name, walk->where});
}

static void move_to(Walk *walk, const Ir *node)
{
    if (node->span.start.line && !walk->function->is_library)
        walk->where = node->span.start;
}

static Value walk_store(Walk *walk, const Ir *node)
{
    Value value = walk_node(walk, node->operands.items[1]);
    const Value address = walk_node(walk, node->operands.items[0]);
    move_to(walk, node);
    if (node->operation) {
        const Traits added = value.traits;
        value = load_from(walk, address, node->type);
        value.traits |= added;
        value.offset = ANYWHERE;
    }
    if (is_local(address)) {
        /* A thread that has left the kernel does not see the old value. */
        value.traits |= address.traits | walk->control.breaks |
                        (walk->function == walk->root ? 0 : walk->control.returns);
        assign(walk, address, node->type.size, value, true);
    } else if (address.variable ? address.variable->storage == STORAGE_GLOBAL
                                : address.parameter != NULL) {
        judge_store(walk, node, address, traits_of(walk, value, node->type));
    }
    return node->yields == YIELDS_ADDRESS ? address : value;
}

static Traits picked(Traits tested)
{
    return (tested & UNEQUAL) && !(tested & SCATTERED) ? PICKS : 0;
}

static Value walk_operator(Walk *walk, const Ir *node)
{
    const Operator operation = node->operation;
    Traits traits = 0;
    int64_t constant = -1;
    EACH(operand, node->operands) {
        int64_t number = 0;
        traits |= walk_node(walk, *operand).traits;
        constant = has_constant_value(without_conversions(*operand), &number) ? number : constant;
    }
    const bool compares = is_comparison(operation);
    if (operation == OPERATOR_NOT || (compares && (constant == 0 || constant == 1)))
        traits |= picked(traits);
    if (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL)
        traits |= MATCHES;
    /* threadIdx.x % 32 is a lane, and threadIdx.x / 32 is a member. */
    if ((traits & MAY_DIFFER) &&
        (operation == OPERATOR_DIVIDE || operation == OPERATOR_SHIFT_RIGHT))
        traits |= traits & DIFFERS ? 0 : MAY_AGREE;
    if ((traits & (MAY_DIFFER | MAY_AGREE)) == MAY_DIFFER &&
        (operation == OPERATOR_REMAINDER || (operation == OPERATOR_AND && constant % 2 == 1)))
        traits ^= MAY_DIFFER | (traits & DIFFERS ? 0 : DIFFERS);
    return (Value){.traits = traits};
}

static bool is_one_warp(const Kernel *kernel)
{
    const int *block = kernel->request.block;
    return block[0] && block[0] * block[1] * block[2] <= NARROWEST_WARP;
}

static Traits collective_traits(const Walk *walk, const Function *function, Traits arguments)
{
    const char *name = function->name;
    const bool is_reduction = !is_one_of(name, "kgen_shfl* __shfl* __nvvm_shfl* kgen_warp_scan "
                                               "kgen_block_scan __match_any* __builtin_amdgcn_*");
    if (walk->sharing == SHARING_LANES) {
        if (is_reduction)
            return REDUCED;
        const bool is_shift =
            is_one_of(name, "kgen_shfl_up kgen_shfl_down __shfl_up* __shfl_down*");
        return arguments | EXCHANGED | (is_shift ? 0 : MAY_DIFFER | MAY_AGREE);
    }
    if (function->effects & EFFECT(BARRIER))
        return is_reduction ? REDUCED : DIFFERS;
    if (has_several_lanes(walk->kernel) || (function->effects & EFFECT(LANES)))
        return arguments;
    return is_reduction && is_one_warp(walk->kernel) ? REDUCED : DIFFERS;
}

static Value walk_body(Walk *walk, const Function *function)
{
    const Walk caller = *walk;
    walk->function = function;
    walk->returned = (Value){0};
    walk->control = (Control){.branches = caller.control.branches | caller.control.returns |
                                          caller.control.breaks,
                              .loops = caller.control.loops};
    walk_node(walk, function->body);
    const Value result = walk->returned;
    walk->function = caller.function;
    walk->returned = caller.returned;
    walk->control = caller.control;
    return result;
}

static Value walk_call(Walk *walk, const Ir *node)
{
    const Function *function = node->function;
    LIST(Value) arguments = {0};
    Traits traits = 0;
    EACH(operand, node->operands) {
        const Value argument = walk_node(walk, *operand);
        PUSH(arguments, argument);
        traits |= traits_of(walk, argument, (*operand)->type);
    }
    move_to(walk, node);
    if (function->effects & (EFFECT(WARP) | EFFECT(LANES) | EFFECT(BARRIER)))
        return (Value){.traits = collective_traits(walk, function, traits)};
    if (function->effects & (EFFECT(UNSEEN) | EFFECT(MEMORY)))
        walk->work = MOST_WORK;
    if (function->effects & EFFECT(ORDERED))
        return (Value){.traits = MAY_DIFFER | MAY_AGREE | EXCHANGED};
    if (function->effects & EFFECT(THREAD_ID))
        return (Value){.traits = is_one_of(function->name,
                                           "__nvvm_read_ptx_sreg_n* __nvvm_read_ptx_sreg_ctaid* "
                                           "__ockl_get_group_id __ockl_get_num_groups "
                                           "__ockl_get_local_size __builtin_amdgcn_workgroup*")
                                     ? 0
                                     : thread_traits(walk)};
    for (size_t n = 0; n < function->parameters.count; n++) {
        const Variable *parameter = function->parameters.items[n];
        assign(walk, start_of(parameter), parameter->type.size,
               n < arguments.count ? arguments.items[n] : (Value){0}, true);
    }
    return walk_body(walk, function);
}

static bool is_same_place(const Assignment *a, const Assignment *b)
{
    return a->place.variable == b->place.variable && a->place.offset == b->place.offset &&
           a->size == b->size;
}

/* What both branches overwrite keeps nothing of its old value. */
static void forget_overwritten(Walk *walk, const Assignment *first, const Assignment *second)
{
    const Assignment *before = walk->memory;
    for (const Assignment *a = first; a != before && walk->work < MOST_WORK; a = a->older) {
        for (const Assignment *b = second; a->is_sure && b != before; b = b->older) {
            walk->work++;
            if (b->is_sure && is_same_place(a, b)) {
                assign(walk, a->place, a->size, (Value){0}, true);
                break;
            }
        }
    }
}

/* What a branch has left in memory since `before` may or may not be there after it. */
static void add_changes(Walk *walk, const Assignment *before, const Assignment *end, Traits test)
{
    const Assignment *start = walk->memory;
    for (const Assignment *at = end; at != before && walk->work < MOST_WORK; at = at->older) {
        bool is_hidden = false;
        for (const Assignment *later = walk->memory; later != start; later = later->older) {
            walk->work++;
            is_hidden |= is_same_place(later, at);
        }
        if (is_hidden)
            continue;
        Value value = at->value.contents ? at->value : read_memory(walk, end, at->place, at->size);
        value.traits |= test;
        assign(walk, at->place, at->size, value, false);
    }
}

static Value walk_branches(Walk *walk, Traits test, const Ir *first, const Ir *second)
{
    const Assignment *before = walk->memory;
    const Traits outer = walk->control.branches;
    walk->control.branches |= test;
    const Value a = walk_node(walk, first);
    const Assignment *after_first = walk->memory;
    walk->memory = before;
    const Value b = second ? walk_node(walk, second) : (Value){0};
    const Assignment *after_second = walk->memory;
    walk->memory = before;
    forget_overwritten(walk, after_first, after_second);
    add_changes(walk, before, after_first, test);
    add_changes(walk, before, after_second, test);
    walk->control.branches = outer;
    Value known = join_values(a, b);
    known.traits |= test;
    return known;
}

static Value walk_if(Walk *walk, const Ir *node)
{
    Ir *const *operands = node->operands.items;
    Traits test = walk_node(walk, operands[0]).traits;
    if ((test & SCATTERED) && without_conversions(operands[0])->kind == IR_LOAD)
        test |= MATCHES;
    int64_t holds = 0;
    return has_constant_value(operands[0], &holds)
               ? walk_node(walk, operands[holds ? 1 : 2])
               : walk_branches(walk, test, operands[1], operands[2]);
}

/* Whether a loop's test is like `k < 1`, which only the first lane may pass. */
static bool stops_above_zero(const Ir *test)
{
    int64_t bound = 0;
    test = without_conversions(test);
    return test->kind == IR_OPERATOR && test->operands.count == 2 &&
           has_constant_value(without_conversions(test->operands.items[1]), &bound) &&
           (test->operation == OPERATOR_LESS ? bound == 1
                                             : !bound && (test->operation == OPERATOR_LESS_EQUAL ||
                                                          test->operation == OPERATOR_EQUAL));
}

/* Walks the loop twice, so that values from one iteration reach the next. */
static void walk_loop(Walk *walk, const Ir *node)
{
    const Control outer = walk->control;
    const Assignment *before = walk->memory;
    Traits test = 0;
    for (int iteration = 0; iteration < 2; iteration++) {
        const Traits tested = walk_node(walk, node->operands.items[0]).traits;
        if (stops_above_zero(node->operands.items[0]))
            walk->control.branches |= tested;
        test |= tested & ~(Traits)PICKS;
        walk->control.loops |= test;
        walk_node(walk, node->operands.items[1]);
        walk_node(walk, node->operands.items[2]);
    }
    const Assignment *end = walk->memory;
    walk->memory = before;
    add_changes(walk, before, end, test | (walk->control.breaks & ~outer.breaks));
    const Traits returns = walk->control.returns;
    walk->control = outer;
    walk->control.returns = returns;
}

static void walk_switch(Walk *walk, const Ir *node)
{
    const Traits test = walk_node(walk, node->operands.items[0]).traits;
    const Traits outer = walk->control.breaks;
    for (size_t n = 1; n < node->operands.count; n++)
        walk_branches(walk, test | picked(test), node->operands.items[n], NULL);
    walk->control.breaks = outer | walk->control.continues;
}

static Value walk_address(Walk *walk, const Ir *node)
{
    Value address = walk_node(walk, node->operands.items[0]);
    int64_t index = 0;
    if (node->operands.count > 1) {
        address.traits |= walk_node(walk, node->operands.items[1]).traits;
        if (!has_constant_value(node->operands.items[1], &index) || index != (int16_t)index)
            address.offset = ANYWHERE;
    }
    if (address.offset != ANYWHERE)
        address.offset += index * node->stride + node->number;
    return address;
}

static Value walk_operands(Walk *walk, const Ir *node)
{
    Value known = {0};
    Traits all = 0;
    EACH(operand, node->operands) {
        known = walk_node(walk, *operand);
        all |= traits_of(walk, known, (*operand)->type);
    }
    if (node->kind == IR_CONVERT && node->type.kind == TYPE_BOOL)
        known.traits |= picked(known.traits);
    if (node->effects & (EFFECT(MEMORY) | EFFECT(UNSEEN) | EFFECT(LOOP)))
        walk->work = MOST_WORK;
    return node->kind == IR_OPAQUE ? (Value){.traits = all} : known;
}

static Value walk_kind(Walk *walk, const Ir *node)
{
    switch (node->kind) {
    case IR_DECLARE:
        if (node->variable->storage < STORAGE_GLOBAL)
            assign(walk, start_of(node->variable), node->variable->type.size, (Value){0}, true);
        return start_of(node->variable);
    case IR_VARIABLE:
        return start_of(node->variable);
    case IR_OPERATOR:
        return walk_operator(walk, node);
    case IR_ADDRESS:
        return walk_address(walk, node);
    case IR_LOAD:
        return load_from(walk, walk_node(walk, node->operands.items[0]), node->type);
    case IR_STORE:
        return walk_store(walk, node);
    case IR_CALL:
        return walk_call(walk, node);
    case IR_IF:
        return walk_if(walk, node);
    case IR_LOOP:
        walk_loop(walk, node);
        break;
    case IR_SWITCH:
        walk_switch(walk, node);
        break;
    case IR_BREAK:
    case IR_CONTINUE:
        walk->control.breaks |= walk->control.branches;
        if (node->kind == IR_CONTINUE)
            walk->control.continues |= walk->control.breaks;
        break;
    case IR_RETURN:
        walk->returned = join_values(walk_operands(walk, node), walk->returned);
        walk->control.returns |= walk->control.branches | walk->control.loops;
        walk->returned.traits |= walk->control.returns;
        break;
    default:
        return walk_operands(walk, node);
    }
    return (Value){0};
}

static Value walk_node(Walk *walk, const Ir *node)
{
    walk->work += walk->depth == DEEPEST_WALK ? MOST_WORK : NODE_WORK;
    if (walk->work >= MOST_WORK)
        return (Value){0};
    move_to(walk, node);
    walk->depth++;
    const Value known = walk_kind(walk, node);
    walk->depth--;
    return known;
}

static void bind_argument(Walk *walk, const Parameter *parameter, const Variable *variable)
{
    const bool has_lanes = walk->sharing == SHARING_LANES;
    const Value differs = {.traits = DIFFERS};
    if (parameter->is_reference &&
        (parameter->role == ROLE_TEAM || parameter->role == ROLE_ACTIVE)) {
        Variable *referred = NEW(Variable);
        *referred = (Variable){.name = variable->name, .type = parameter->ir_type};
        assign(walk, start_of(variable), variable->type.size, start_of(referred), true);
        variable = referred;
    }
    assign(walk, start_of(variable), variable->type.size,
           parameter->role == ROLE_ACTIVE && !has_lanes ? differs : (Value){.parameter = parameter},
           true);
    if (parameter->role != ROLE_TEAM)
        return;
    Value member = start_of(variable);
    member.offset = has_lanes ? offsetof(kgen_team, lane) : offsetof(kgen_team, rank);
    assign(walk, member, sizeof(int), differs, true);
    member.offset = offsetof(kgen_team, global_rank);
    if (!has_lanes)
        assign(walk, member, sizeof(int64_t), differs, true);
}

Divergence find_divergence(const Kernel *kernel, const Function *function, Sharing sharing)
{
    Walk walk = {.kernel = kernel, .sharing = sharing, .root = function, .where = kernel->where};
    /* A functor's operator() may be static. */
    const size_t unused = kernel->parameters.count > function->parameters.count;
    for (size_t n = unused; n < kernel->parameters.count; n++)
        if (n - unused < function->parameters.count)
            bind_argument(&walk, &kernel->parameters.items[n],
                          function->parameters.items[n - unused]);
    walk_body(&walk, function);
    return walk.work < MOST_WORK ? walk.found : (Divergence){0};
}

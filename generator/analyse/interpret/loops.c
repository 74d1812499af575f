/* Finds a loop's carried values (carried.h) and its length (trip_count.h), and then unrolls it or
 * summarises it. */
#include "analyse/interpret/loops.h"

#include "analyse/interpret/accumulators.h"
#include "analyse/interpret/carried.h"
#include "analyse/interpret/constraints.h"
#include "analyse/interpret/evaluate.h"
#include "analyse/interpret/lane_parts.h"
#include "analyse/interpret/locals.h"
#include "analyse/interpret/paths.h"
#include "analyse/interpret/trip_count.h"
#include "analyse/interpret/value_uses.h"
#include "analyse/interpret/values.h"

enum {
    MOST_UNROLLED_ITERATIONS = 16,
    MOST_UNROLLED_IN_NEST = 128,
    MOST_DRY_RUNS = 8,
    ASSUMED_ITERATIONS = 8 /* for the cost of a loop whose count only a launch knows */
};

typedef struct {
    State exit;   /* by the condition */
    State breaks; /* the machine's own state is that at the end of the iteration */
    const Value *condition;
} Iteration;

static void run_body(Machine *machine, const Ir *loop, Iteration *iteration)
{
    Frame *frame = machine->frame;
    State *const outer[] = {frame->breaks, frame->continues};
    State continues = {0};
    frame->breaks = &iteration->breaks;
    frame->continues = &continues;
    machine->state = assume(machine, machine->state, iteration->condition, true);
    const Path *start = machine->state.path;
    const State exits[] = {iteration->breaks, frame->returned.state};
    evaluate(machine, loop->operands.items[1]);
    machine->state = join_states(machine, machine->state, continues);
    if (has_same_paths(exits[0], iteration->breaks) &&
        has_same_paths(exits[1], frame->returned.state))
        machine->state.path = start;
    evaluate(machine, loop->operands.items[2]);
    frame->breaks = outer[0];
    frame->continues = outer[1];
}

static Iteration run_condition(Machine *machine, const Ir *loop)
{
    const Value *condition = evaluate(machine, loop->operands.items[0]);
    note_loop_condition(machine, condition->running);
    return (Iteration){.exit = assume(machine, machine->state, condition, false),
                       .condition = condition};
}

static Iteration run_iteration(Machine *machine, const Ir *loop, State entry, const Write *head)
{
    machine->state = entry;
    machine->state.writes = head;
    Iteration iteration = run_condition(machine, loop);
    run_body(machine, loop, &iteration);
    return iteration;
}

/* Repeats dry runs until the carried values stop changing. Returns the last, which covers every
 * iteration. */
static Iteration find_carried(Machine *machine, const Ir *loop, State entry, LoopState *carried)
{
    const Outcome returned = machine->frame->returned;
    for (int dry_runs = 1;; dry_runs++) {
        machine->frame->returned = returned;
        const Iteration iteration = run_iteration(machine, loop, entry, carried->head);
        if (!machine->state.is_reachable || !widen(machine, carried, machine->state.writes))
            return iteration;
        if (dry_runs == MOST_DRY_RUNS) {
            give_up(machine, "a loop");
            return iteration;
        }
    }
}

typedef struct {
    TripCount count;
    bool is_tested_first; /* the condition has the constraint, so the body does not start once it
                             fails */
    bool is_exact;        /* nothing else ends the loop */
} LoopLength;

/* Each constraint at the end of an iteration may limit the loop. This takes the most precise
 * one. */
static LoopLength find_length(Machine *machine, const Ir *loop, State entry,
                              const LoopState *carried)
{
    Symbols *symbols = &machine->symbols;
    const Polynomial number = make_unknown(symbols, OFFSET_TYPE);
    machine->frame->returned = (Outcome){0};
    entry.constraints = NULL;
    const Iteration iteration =
        run_iteration(machine, loop, entry, head_of_iteration(machine, carried, number));
    const bool leaves =
        iteration.breaks.is_reachable || machine->frame->returned.state.is_reachable;
    LoopLength best = {.count = {LOST, ZERO}};
    int best_rank = 0;
    for (const Constraint *constraint = machine->state.constraints; constraint;
         constraint = constraint->next) {
        const TripCount count =
            trip_count_from(symbols, constraint, number.items[0].factors[0], carried->symbol_mark);
        const bool is_first = has_constraint(iteration.condition->if_true, constraint->value,
                                             constraint->is_not_zero);
        int64_t constant = 0;
        const int rank = 1 + is_first + 2 * is_number(count.step, &constant) +
                         4 * bounds_of(count.reach).has_high +
                         2 * is_number(count.reach, &constant);
        if (count.reach.is_lost || rank < best_rank)
            continue;
        const Polynomial opposite = plus_number(scaled(constraint->value, -1), -1);
        best = (LoopLength){count, is_first,
                            is_first && !leaves && !constraint->is_not_zero &&
                                has_constraint(iteration.condition->if_false, opposite, false)};
        best_rank = rank;
    }
    return best;
}

/* How often the body may start; negative if that is no constant. */
static int64_t constant_iterations(LoopLength length)
{
    int64_t reach = 0;
    int64_t step = 0;
    if (!is_number(length.count.reach, &reach) || !is_number(length.count.step, &step) ||
        step <= 0 || reach > INT32_MAX)
        return -1;
    return (reach < 0 ? 0 : reach / step + 1) + !length.is_tested_first;
}

static void unroll(Machine *machine, const Ir *loop, int length)
{
    const int outer = machine->unrolled;
    machine->unrolled *= length ? length : 1;
    State after = {0};
    for (int n = 0; n <= length && machine->state.is_reachable; n++) {
        Iteration iteration = run_condition(machine, loop);
        use_as_value(machine, iteration.condition);
        run_body(machine, loop, &iteration);
        after = join_states(machine, after, join_states(machine, iteration.exit, iteration.breaks));
    }
    if (machine->state.is_reachable)
        give_up(machine, "a loop");
    machine->state = join_states(machine, after, machine->state);
    machine->unrolled = outer;
}

static Polynomial make_iteration(Symbols *symbols, Polynomial reach, Polynomial step, bool is_exact)
{
    const Symbol model = {.kind = SYMBOL_ITERATION,
                          .type = OFFSET_TYPE,
                          .operands = {reach, step},
                          .takes_every_value = is_exact};
    const Polynomial iteration = make_symbol(symbols, model);
    return iteration.is_lost ? make_unknown(symbols, (Type){TYPE_UNSIGNED, OFFSET_TYPE.size})
                             : iteration;
}

/* Any store of a loop may come before any of its accesses, and before any way out of it. */
static void note_order(Machine *machine, State *after)
{
    AccessSet stores = {0};
    bool has_touched = false;
    for (size_t n = 0; n < machine->raw_accesses.count; n++)
        if (set_has(&machine->in_loop, n) && machine->raw_accesses.items[n].is_store)
            set_add(&stores, n);
    for (size_t n = 0; n < machine->raw_accesses.count; n++)
        if (set_has(&machine->in_loop, n)) {
            set_unite(&machine->raw_accesses.items[n].follows, &stores);
            has_touched = true;
        }
    State *const ends[] = {after, &machine->frame->returned.state};
    for (size_t n = 0; n < COUNT_OF(ends); n++) {
        set_unite(&ends[n]->stored, &stores);
        ends[n]->has_touched |= has_touched;
    }
}

/* The condition runs once more than the body, so each has a symbol of its own for the iteration. */
static void summarise(Machine *machine, const Ir *loop, const LoopState *carried, LoopLength length)
{
    Symbols *symbols = &machine->symbols;
    const State entry = machine->state;
    const AccessSet in_outer_loop = machine->in_loop;
    const double weight = machine->weight;
    const size_t atomics = machine->atomic_count;
    const int64_t constant = constant_iterations(length);
    const TripCount count = length.count;
    const Outcome returned_before = machine->frame->returned;
    machine->frame->returned = (Outcome){0};
    machine->in_loop = (AccessSet){0};
    machine->weight *= constant < 0 ? ASSUMED_ITERATIONS : (double)constant;
    machine->cost.has_long_loop = true;
    note_reason(machine, &machine->found.unknown_uses, "it has a long loop");

    const Polynomial later =
        make_iteration(symbols, plus(count.reach, count.step), count.step, false);
    Polynomial tested = make_operation(symbols, SYMBOL_EITHER, OFFSET_TYPE, ZERO, later);
    tested = tested.is_lost ? make_iteration(symbols, LOST, ZERO, false) : tested;
    machine->state.writes = head_of_iteration(machine, carried, tested);
    Iteration iteration = run_condition(machine, loop);
    Polynomial started = tested;
    if (length.is_tested_first) {
        started = make_iteration(symbols, count.reach, count.step, length.is_exact);
        machine->state.writes = head_of_iteration(machine, carried, started);
        machine->state.constraints = entry.constraints;
        machine->is_dry_run = true;
        iteration.condition = run_condition(machine, loop).condition;
        machine->is_dry_run = false;
    }
    Loop *own = NEW(Loop);
    *own = (Loop){started.items[0].factors[0], length.is_exact, machine->loop};
    machine->loop = own;
    run_body(machine, loop, &iteration);
    machine->loop = own->outer;
    machine->may_wait |= !length.is_exact && machine->atomic_count != atomics;

    /* The paths have merged before the next iteration's accesses. */
    machine->found.has_choice |= machine->state.has_merged;

    State after = join_states(machine, iteration.exit, iteration.breaks);
    /* An access that moves with the iteration is certain for just the iterations that there are. */
    for (size_t n = 0; length.is_exact && n < machine->raw_accesses.count; n++)
        if (set_has(&machine->state.certain, n) &&
            (constant > 0 ||
             mentions(machine->raw_accesses.items[n].offset, started.items[0].factors[0])))
            set_add(&after.certain, n);
    if (length.is_exact && own->iteration->kind == SYMBOL_ITERATION)
        after.writes =
            with_origins(machine, carried, own->iteration, machine->state.writes, after.writes);
    note_order(machine, &after);
    after.path = extend_path(machine, after.path, NULL, true);
    machine->frame->returned = join_outcomes(machine, returned_before, machine->frame->returned);
    machine->state = after;
    machine->weight = weight;
    set_unite(&machine->in_loop, &in_outer_loop);
}

/* Unless the loop has a `return`, all calls that enter it come out, so the path is as before. */
static void rejoin(Machine *machine, State entry, Outcome returned)
{
    if (has_same_paths(returned.state, machine->frame->returned.state))
        machine->state.path = entry.path;
}

void evaluate_loop(Machine *machine, const Ir *loop)
{
    const State entry = machine->state;
    const Outcome returned = machine->frame->returned;
    const bool was_dry_run = machine->is_dry_run;
    LoopState carried = {.head = entry.writes,
                         .symbol_mark = machine->symbols.count,
                         .region_mark = machine->region_count};
    const bool had_lost_sites = machine->has_lost_sites;
    machine->is_dry_run = true;
    const Iteration iteration = find_carried(machine, loop, entry, &carried);
    if (was_dry_run) {
        machine->state = join_states(machine, iteration.exit, iteration.breaks);
        rejoin(machine, entry, returned);
        return;
    }
    const bool repeats = machine->state.is_reachable;
    const LoopLength length =
        repeats ? find_length(machine, loop, entry, &carried) : (LoopLength){0};
    const int64_t constant = repeats ? constant_iterations(length) : 1;
    if (repeats)
        note_lane_loop_length(machine, loop, length.count);
    const Reason failure = machine->dry_run_failure;
    machine->is_dry_run = false;
    machine->dry_run_failure = (Reason){0};
    machine->frame->returned = returned;
    machine->state = entry;
    const size_t outer_mark = machine->loop_mark;
    machine->loop_mark = repeats ? carried.region_mark + 1 : outer_mark;
    if (constant >= 0 && constant <= MOST_UNROLLED_ITERATIONS &&
        constant * machine->unrolled <= MOST_UNROLLED_IN_NEST) {
        machine->has_lost_sites = had_lost_sites;
        unroll(machine, loop, (int)constant);
    } else {
        if (!machine->found.unknown.text)
            machine->found.unknown = failure;
        summarise(machine, loop, &carried, length);
    }
    machine->loop_mark = outer_mark;
    rejoin(machine, entry, returned);
}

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
    MOST_UNROLLED_ROUNDS = 16,
    MOST_UNROLLED_IN_NEST = 128,
    MOST_REHEARSALS = 8,
    ASSUMED_ROUNDS = 8 /* for the cost of a loop whose count only a launch knows */
};

typedef struct {
    State exit;   /* by the condition */
    State breaks; /* the machine's own state is that at the end of the round */
    const Value *condition;
} Round;

static void run_body(Machine *machine, const Ir *loop, Round *round)
{
    Frame *frame = machine->frame;
    State *const outer[] = {frame->breaks, frame->continues};
    State continues = {0};
    frame->breaks = &round->breaks;
    frame->continues = &continues;
    machine->state = assume(machine, machine->state, round->condition, true);
    const Path *start = machine->state.path;
    const State exits[] = {round->breaks, frame->returned.state};
    evaluate(machine, loop->operands.items[1]);
    machine->state = join_states(machine, machine->state, continues);
    if (has_same_paths(exits[0], round->breaks) && has_same_paths(exits[1], frame->returned.state))
        machine->state.path = start;
    evaluate(machine, loop->operands.items[2]);
    frame->breaks = outer[0];
    frame->continues = outer[1];
}

static Round run_condition(Machine *machine, const Ir *loop)
{
    const Value *condition = evaluate(machine, loop->operands.items[0]);
    note_loop_condition(machine, condition->running);
    return (Round){.exit = assume(machine, machine->state, condition, false),
                   .condition = condition};
}

static Round run_round(Machine *machine, const Ir *loop, State entry, const Write *head)
{
    machine->state = entry;
    machine->state.writes = head;
    Round round = run_condition(machine, loop);
    run_body(machine, loop, &round);
    return round;
}

/* Returns the last rehearsal, which covers every round. */
static Round find_carried(Machine *machine, const Ir *loop, State entry, LoopState *carried)
{
    const Outcome returned = machine->frame->returned;
    for (int rehearsals = 1;; rehearsals++) {
        machine->frame->returned = returned;
        const Round round = run_round(machine, loop, entry, carried->head);
        if (!machine->state.is_reachable || !widen(machine, carried, machine->state.writes))
            return round;
        if (rehearsals == MOST_REHEARSALS) {
            give_up(machine, "a loop");
            return round;
        }
    }
}

typedef struct {
    TripCount count;
    bool is_tested_first; /* the condition has the constraint, so the body does not start once it
                             fails */
    bool is_exact;        /* nothing else ends the loop */
} Rounds;

static Rounds count_rounds(Machine *machine, const Ir *loop, State entry, const LoopState *carried)
{
    Symbols *symbols = &machine->symbols;
    const Polynomial number = make_unknown(symbols, OFFSET_TYPE);
    machine->frame->returned = (Outcome){0};
    entry.constraints = NULL;
    const Round round = run_round(machine, loop, entry, head_of_round(machine, carried, number));
    const bool leaves = round.breaks.is_reachable || machine->frame->returned.state.is_reachable;
    Rounds best = {.count = {LOST, ZERO}};
    int best_rank = 0;
    for (const Constraint *constraint = machine->state.constraints; constraint;
         constraint = constraint->next) {
        const TripCount count =
            trip_count_from(symbols, constraint, number.items[0].factors[0], carried->symbol_mark);
        const bool is_first =
            has_constraint(round.condition->if_true, constraint->value, constraint->is_not_zero);
        int64_t constant = 0;
        const int rank = 1 + is_first + 2 * is_number(count.step, &constant) +
                         4 * bounds_of(count.reach).has_high +
                         2 * is_number(count.reach, &constant);
        if (count.reach.is_lost || rank < best_rank)
            continue;
        const Polynomial opposite = plus_number(scaled(constraint->value, -1), -1);
        best = (Rounds){count, is_first,
                        is_first && !leaves && !constraint->is_not_zero &&
                            has_constraint(round.condition->if_false, opposite, false)};
        best_rank = rank;
    }
    return best;
}

/* How often the body may start; negative if that is no constant. */
static int64_t constant_rounds(Rounds rounds)
{
    int64_t reach = 0;
    int64_t step = 0;
    if (!is_number(rounds.count.reach, &reach) || !is_number(rounds.count.step, &step) ||
        step <= 0 || reach > INT32_MAX)
        return -1;
    return (reach < 0 ? 0 : reach / step + 1) + !rounds.is_tested_first;
}

static void unroll(Machine *machine, const Ir *loop, int rounds)
{
    const int outer = machine->unrolled;
    machine->unrolled *= rounds ? rounds : 1;
    State after = {0};
    for (int n = 0; n <= rounds && machine->state.is_reachable; n++) {
        Round round = run_condition(machine, loop);
        observe(machine, round.condition);
        run_body(machine, loop, &round);
        after = join_states(machine, after, join_states(machine, round.exit, round.breaks));
    }
    if (machine->state.is_reachable)
        give_up(machine, "a loop");
    machine->state = join_states(machine, after, machine->state);
    machine->unrolled = outer;
}

static Polynomial make_round(Symbols *symbols, Polynomial reach, Polynomial step, bool is_exact)
{
    const Symbol model = {.kind = SYMBOL_ROUND,
                          .type = OFFSET_TYPE,
                          .operands = {reach, step},
                          .takes_every_value = is_exact};
    const Polynomial round = make_symbol(symbols, model);
    return round.is_lost ? make_unknown(symbols, (Type){TYPE_UNSIGNED, OFFSET_TYPE.size}) : round;
}

/* Any store of a loop may come before any of its accesses, and before any way out of it. */
static void note_order(Machine *machine, State *after)
{
    TouchSet stores = {0};
    bool has_touched = false;
    for (size_t n = 0; n < machine->touches.count; n++)
        if (set_has(&machine->in_loop, n) && machine->touches.items[n].is_store)
            set_add(&stores, n);
    for (size_t n = 0; n < machine->touches.count; n++)
        if (set_has(&machine->in_loop, n)) {
            set_unite(&machine->touches.items[n].follows, &stores);
            has_touched = true;
        }
    State *const ends[] = {after, &machine->frame->returned.state};
    for (size_t n = 0; n < COUNT_OF(ends); n++) {
        set_unite(&ends[n]->stored, &stores);
        ends[n]->has_touched |= has_touched;
    }
}

/* The condition runs once more than the body, so each has a symbol of its own for the round. */
static void summarise(Machine *machine, const Ir *loop, const LoopState *carried, Rounds rounds)
{
    Symbols *symbols = &machine->symbols;
    const State entry = machine->state;
    const TouchSet in_outer_loop = machine->in_loop;
    const double weight = machine->weight;
    const size_t atomics = machine->atomic_count;
    const int64_t constant = constant_rounds(rounds);
    const TripCount count = rounds.count;
    const Outcome returned_before = machine->frame->returned;
    machine->frame->returned = (Outcome){0};
    machine->in_loop = (TouchSet){0};
    machine->weight *= constant < 0 ? ASSUMED_ROUNDS : (double)constant;
    machine->cost.has_long_loop = true;
    note_reason(machine, &machine->found.unknown_uses, "it has a long loop");

    const Polynomial later = make_round(symbols, plus(count.reach, count.step), count.step, false);
    Polynomial tested = make_operation(symbols, SYMBOL_EITHER, OFFSET_TYPE, ZERO, later);
    tested = tested.is_lost ? make_round(symbols, LOST, ZERO, false) : tested;
    machine->state.writes = head_of_round(machine, carried, tested);
    Round round = run_condition(machine, loop);
    Polynomial started = tested;
    if (rounds.is_tested_first) {
        started = make_round(symbols, count.reach, count.step, rounds.is_exact);
        machine->state.writes = head_of_round(machine, carried, started);
        machine->state.constraints = entry.constraints;
        machine->is_rehearsing = true;
        round.condition = run_condition(machine, loop).condition;
        machine->is_rehearsing = false;
    }
    Loop *own = NEW(Loop);
    *own = (Loop){started.items[0].factors[0], rounds.is_exact, machine->loop};
    machine->loop = own;
    run_body(machine, loop, &round);
    machine->loop = own->outer;
    machine->may_wait |= !rounds.is_exact && machine->atomic_count != atomics;

    machine->found.has_choice |= machine->state.has_merged; /* before the next round's accesses */

    State after = join_states(machine, round.exit, round.breaks);
    /* An access that moves with the round is certain for just the rounds that there are. */
    for (size_t n = 0; rounds.is_exact && n < machine->touches.count; n++)
        if (set_has(&machine->state.certain, n) &&
            (constant > 0 ||
             mentions(machine->touches.items[n].offset, started.items[0].factors[0])))
            set_add(&after.certain, n);
    if (rounds.is_exact && own->round->kind == SYMBOL_ROUND)
        after.writes =
            with_origins(machine, carried, own->round, machine->state.writes, after.writes);
    note_order(machine, &after);
    after.path = extend_path(machine, after.path, NULL, true);
    machine->frame->returned = join_outcomes(machine, returned_before, machine->frame->returned);
    machine->state = after;
    machine->weight = weight;
    set_unite(&machine->in_loop, &in_outer_loop);
}

/* Unless some return, all calls that enter a loop come out of it. */
static void rejoin(Machine *machine, State entry, Outcome returned)
{
    if (has_same_paths(returned.state, machine->frame->returned.state))
        machine->state.path = entry.path;
}

void evaluate_loop(Machine *machine, const Ir *loop)
{
    const State entry = machine->state;
    const Outcome returned = machine->frame->returned;
    const bool was_rehearsing = machine->is_rehearsing;
    LoopState carried = {.head = entry.writes,
                         .symbol_mark = machine->symbols.count,
                         .region_mark = machine->region_count};
    const bool had_lost_sites = machine->has_lost_sites;
    machine->is_rehearsing = true;
    const Round round = find_carried(machine, loop, entry, &carried);
    if (was_rehearsing) {
        machine->state = join_states(machine, round.exit, round.breaks);
        rejoin(machine, entry, returned);
        return;
    }
    const bool repeats = machine->state.is_reachable;
    const Rounds rounds = repeats ? count_rounds(machine, loop, entry, &carried) : (Rounds){0};
    const int64_t constant = repeats ? constant_rounds(rounds) : 1;
    if (repeats)
        note_lane_rounds(machine, loop, rounds.count);
    const Reason failure = machine->rehearsal_failure;
    machine->is_rehearsing = false;
    machine->rehearsal_failure = (Reason){0};
    machine->frame->returned = returned;
    machine->state = entry;
    const size_t outer_mark = machine->loop_mark;
    machine->loop_mark = repeats ? carried.region_mark + 1 : outer_mark;
    if (constant >= 0 && constant <= MOST_UNROLLED_ROUNDS &&
        constant * machine->unrolled <= MOST_UNROLLED_IN_NEST) {
        machine->has_lost_sites = had_lost_sites;
        unroll(machine, loop, (int)constant);
    } else {
        if (!machine->found.unknown.text)
            machine->found.unknown = failure;
        summarise(machine, loop, &carried, rounds);
    }
    machine->loop_mark = outer_mark;
    rejoin(machine, entry, returned);
}

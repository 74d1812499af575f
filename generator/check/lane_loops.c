/* Checks the function as a whole, and then each loop's body as a kernel of its own. */
#include "check/lane_loops.h"

#include "check/accumulators.h"
#include "check/call_chain.h"

static void refuse_stray_store(const LaneCode *code)
{
    const LanePart *part = code->stray_store.part;
    const Variable *variable = code->stray_store.variable;
    const Location where = code->stray_store.where;
    if (part->kind == PART_HEADER) {
        error_at(where, "the limit and the step of a lane loop must not change anything");
        note_at(where, "compute them before the loop");
    } else if (variable == part->loop->counter) {
        error_at(where, "this changes '%s', the counter of a lane loop", variable->name);
        note_at(part->where, "change a local copy of it instead, or remove this pragma");
    } else if (code->stray_store.result) {
        error_at(where, "a lane loop cannot update the kernel's reduction '%s'",
                 code->stray_store.result);
        note_at(part->where, "reduce into a local variable here, and combine that after the loop");
    } else {
        error_at(where,
                 "this assigns to '%s', which is declared outside the lane loop, whose iterations "
                 "run at once",
                 variable->name);
        if (variable->type.kind == TYPE_ARRAY)
            note_at(part->where,
                    "declare it inside the loop, or store to an array in device memory");
        else
            note_at(part->where, "if it is a temporary, declare it inside the loop; if it is a sum "
                                 "or the like, name it in reduce(); if it is the index of a "
                                 "minimum, keep both in a struct, with reduce(combine, init: s)");
    }
}

static void check_lane_loop(const LanePart *part)
{
    const LaneLoop *loop = part->loop;
    const Kernel *iteration = loop->iteration;
    check_accumulators(iteration);
    refuse_assigned_accumulators(iteration, part->where);
    const CertainRace *race = &iteration->races.certain;
    /* With another step, neighbouring values of the counter are not both taken. */
    if (!race->array || !(loop->form.has_unit_step || race->is_one_place))
        return;
    error_at(
        race->store,
        "the iterations for %s and %s + 1 touch one element of '%s', and one stores to it, but "
        "those of a lane loop run at once",
        race->index, race->index, race->array);
    note_at(part->where, "%s",
            race->is_one_place ? "reduce into a local variable, and store that after the loop"
                               : "write to a second array, or remove this pragma");
}

static void check_own_threads(const Kernel *kernel, const LaneCode *code)
{
    const Effect effect =
        has_effect(kernel, EFFECT_LANES) ? EFFECT_LANES : thread_bound_effect(kernel);
    const char *used = effect != EFFECT_COUNT            ? source_of(kernel, effect)->callee
                       : count_role(kernel, ROLE_TEAM)   ? "a kgen_team"
                       : count_role(kernel, ROLE_ACTIVE) ? "active()"
                                                         : NULL;
    if (!used)
        return;
    error_at(code->where, "kgen chooses the threads of a lane loop, so '%s' cannot also use %s",
             kernel->function, used);
    if (effect != EFFECT_COUNT)
        show_call_chain(kernel, effect);
    note_at(
        code->where,
        "use reduce() on the loop, or divide the loop among the lanes by hand, with a kgen_team");
}

void check_lane_loops(const Kernel *kernel)
{
    const LaneCode *code = lane_code_of(kernel);
    if (!code)
        return;
    const size_t mark = diagnostics_mark();
    check_own_threads(kernel, code);
    if (code->stray_store.part)
        refuse_stray_store(code);
    EACH(part, code->parts)
        if (part->kind == PART_LOOP && !has_errors_since(mark))
            check_lane_loop(part);
    if (code->obstacle.text && !has_errors_since(0))
        warn_at(WARNING_IGNORED_CLAUSE, code->obstacle.where,
                "one thread runs the lane loops of '%s', because %s", kernel->function,
                code->obstacle.text);
}

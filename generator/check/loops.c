/* The messages for a loop's outer variables, and for calls whose order or thread would matter. */
#include "check/loops.h"

#include "analyse/call_graph.h"
#include "check/accumulators.h"
#include "check/call_chain.h"

#include <string.h>

static void suggest_fixes(const OutlinedLoop *loop, const OuterVariable *variable)
{
    if (strchr(variable->name, ':')) {
        note_at(loop->where, "for a sum or the like, name a local variable in a reduce() clause");
        return;
    }
    note_at(loop->where,
            "if it is a sum or the like, name it in a clause such as reduce(+: %s); if it is a "
            "temporary, declare it inside the loop",
            variable->name);
}

static void check_variable(const OutlinedLoop *loop, const OuterVariable *variable)
{
    if (variable->address_use.line) {
        error_at(variable->address_use,
                 "this depends on the address of '%s', but the loop's kernel has only a copy of it",
                 variable->name);
        note_at(variable->where, "keep it in memory from kgen_malloc_managed, and use a pointer");
        return;
    }
    if (!variable->store.line && variable->passing != PASSED_NOT)
        return;
    const Location store = variable->store.line ? variable->store : loop->where;
    if (variable->early_load.line) {
        error_at(store,
                 "this may change '%s', which is declared outside the loop, but its iterations run "
                 "at once",
                 variable->name);
        note_at(variable->early_load, "an iteration may read it here before it has assigned it");
        suggest_fixes(loop, variable);
    } else if (variable->shared.text || !variable->may_change) {
        error_at(store,
                 "this assigns to '%s', which is declared outside the loop, but its iterations run "
                 "at once",
                 variable->name);
        if (variable->shared.text)
            note_at(variable->shared.where, "each iteration would need its own copy, but %s",
                    variable->shared.text);
        suggest_fixes(loop, variable);
    }
}

/* The library function of one of these names that the kernel reaches; or NULL. */
static const Visit *visit_to(const Kernel *kernel, const char *names)
{
    Function *root = kernel->bodies.items[0].function;
    const Visits visits = root ? reachable_from(root) : (Visits){0};
    EACH(visit, visits)
        if ((*visit)->function->is_library && is_one_of((*visit)->function->name, names))
            return *visit;
    return NULL;
}

void check_no_inner_launch(const Kernel *kernel)
{
    const Visit *launch = visit_to(kernel, "kgen_run_loop");
    if (launch)
        error_at(launch->call->span.start,
                 "'#pragma kgen for' cannot be used in '%s', which a kernel reaches; use "
                 "'#pragma kgen lanes' in a kernel",
                 launch->caller->function->name);
}

static void check_calls(const Kernel *kernel)
{
    const Visit *output = visit_to(kernel, "printf vprintf");
    if (output) {
        error_at(output->call->span.start,
                 "the iterations of this loop run at once, so printf would print in any order");
        note_at(kernel->where, "store the values, and print them after the loop");
    }
    if (has_effect(kernel, EFFECT_UNSEEN)) {
        error_at(kernel->where,
                 "kgen cannot see into %s, so it cannot tell whether the iterations of this loop "
                 "may run at once",
                 shown_callee(source_of(kernel, EFFECT_UNSEEN)));
        show_call_chain(kernel, EFFECT_UNSEEN);
        note_at(kernel->where, "%s",
                is_definable(source_of(kernel, EFFECT_UNSEEN))
                    ? "define it in this file or a header, or call it outside the loop"
                    : "move it out of the loop, or write the loop as a 'kernel'");
    }
    const Effect binding =
        has_effect(kernel, EFFECT_LANES) ? EFFECT_LANES : thread_bound_effect(kernel);
    if (binding != EFFECT_COUNT) {
        error_at(kernel->where, "this loop uses %s, which has no meaning in a serial loop",
                 source_of(kernel, binding)->callee);
        show_call_chain(kernel, binding);
        note_at(kernel->where, "move the body into a function under '#pragma kgen kernel'");
    }
}

void warn_of_loop_race(const Kernel *kernel, const CertainRace *race)
{
    warn_at(WARNING_RACE, race->store,
            "the iterations for %s and %s + 1 touch one element of '%s', and one stores to it, so "
            "this loop is refused at run time if it has more than one iteration",
            race->index, race->index, race->array);
    note_at(kernel->where, "%s, or leave the loop over %s out of the pragma",
            race->is_one_place ? "use reduce(), an atomic or a local temporary"
                               : "write to a second array",
            race->index);
}

void check_loop(const Kernel *kernel)
{
    if (kernel->clause_at[CLAUSE_LANES].line && !lane_code_of(kernel))
        error_at(kernel->clause_at[CLAUSE_LANES],
                 "each lane would run the whole body of this loop; remove lanes(), or put '#pragma "
                 "kgen lanes' before an inner loop");
    EACH(variable, kernel->loop->variables)
        check_variable(kernel->loop, variable);
    refuse_assigned_accumulators(kernel, kernel->where);
    check_calls(kernel);
}

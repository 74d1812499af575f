/* The messages for what analyse/thread_uses.c and analyse/kept_state.c have found. */
#include "check/threads.h"

static void check_lanes(const Kernel *kernel)
{
    const Reason store = kernel->thread_uses.lane_store;
    if (store.text) {
        error_at(store.where,
                 "all the lanes of an index store to the same element of '%s', so a value would be "
                 "lost or an update repeated",
                 store.text);
        note_at(kernel->clause_at[CLAUSE_LANES],
                "take a 'kgen_team team' parameter, and write 'if (team.lane == 0)' before the "
                "store; kgen_lane_sum adds up the lanes' parts");
    }
    const Reason contribution = kernel->thread_uses.lost_contribution;
    if (contribution.text) {
        error_at(contribution.where, "each lane gives its own part to '%s', but only lane 0 counts",
                 contribution.text);
        note_at(kernel->clause_at[CLAUSE_LANES],
                "keep the part in a local variable, and update the accumulator with its "
                "kgen_lane_sum, kgen_lane_min or kgen_lane_max");
    }
}

static void check_kept_state(const Kernel *kernel)
{
    const KeptState *state = &kernel->kept_state;
    if (!state->holder)
        return;
    error_at(state->store,
             "this changes a member of '%s' for the next call, but each thread has its own copy",
             state->holder->role == ROLE_OBJECT ? kernel->function : state->holder->name);
    note_at(state->load, "the member is read here; work on a local copy, compute the value from "
                         "the index, or use reduce()");
}

void check_threads(const Kernel *kernel)
{
    check_lanes(kernel);
    check_kept_state(kernel);
    const Reason shared = kernel->thread_uses.dynamic_shared;
    if (shared.text && !kernel->request.shared) {
        error_at(shared.where, "'%s' uses 'extern %s', but is given no dynamic shared memory",
                 kernel->function, shared.text);
        note_at(kernel->where, "add shared(bytes) to the pragma");
    }
}

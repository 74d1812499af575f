#include "check/threads.h"

void check_threads(const Kernel *kernel)
{
    const Reason update = kernel->thread_uses.repeated_update;
    if (update.text && has_several_lanes(kernel)) {
        error_at(update.where,
                 "all the lanes of an index update the same element of '%s', so the update would "
                 "be repeated or lost",
                 update.text);
        note_at(kernel->clause_at[CLAUSE_LANES],
                "take a 'kgen_team team' parameter, and write 'if (team.lane == 0)' before the "
                "update; kgen_lane_sum adds up the lanes' parts");
    }
    const Reason shared = kernel->thread_uses.dynamic_shared;
    if (shared.text && !kernel->request.shared) {
        error_at(shared.where, "'%s' uses 'extern %s', but is given no dynamic shared memory",
                 kernel->function, shared.text);
        note_at(kernel->where, "add shared(bytes) to the pragma");
    }
}

/* The messages for cooperative groups and clusters. */
#include "check/grids.h"

#include "check/call_chain.h"

bool check_grid(const Kernel *kernel, const Backend *backend)
{
    const size_t mark = diagnostics_mark();
    if (has_effect(kernel, EFFECT_MULTI_GRID)) {
        error_at(kernel->where, "'%s' uses this_multi_grid(), but kgen launches on one device",
                 kernel->function);
        show_call_chain(kernel, EFFECT_MULTI_GRID);
        note_at(kernel->where, "use this_grid(); or remove the pragma, and launch it yourself");
    } else if (waits_for_grid(kernel) && kernel->kind == KERNEL_RANGE) {
        error_at(kernel->where,
                 "'%s' waits for the whole grid, but the blocks of a range do not all run at once",
                 kernel->function);
        show_call_chain(kernel, has_effect(kernel, EFFECT_GRID_BARRIER) ? EFFECT_GRID_BARRIER
                                                                        : EFFECT_GRID_AS_GROUP);
        note_at(kernel->where, "split it into two kernels at the barrier; or write '#pragma kgen "
                               "team', which gets a cooperative launch");
    }
    if (kernel->kind == KERNEL_TEAM && !kernel->request.states_cooperative &&
        !waits_for_grid(kernel) && has_effect(kernel, EFFECT_THIS_GRID) &&
        has_effect(kernel, EFFECT_UNSEEN)) {
        warn_at(WARNING_UNSEEN_CALLEE, kernel->where,
                "kgen cannot see into %s, so it cannot tell whether '%s' waits for the whole grid",
                shown_callee(source_of(kernel, EFFECT_UNSEEN)), kernel->function);
        note_at(kernel->where, "add 'cooperative' to the pragma if it does, and "
                               "'cooperative(false)' if not");
    }
    if (kernel->request.cluster[0] && !backend->has_clusters) {
        error_at(kernel->clause_at[CLAUSE_CLUSTER], "the %s backend has no clusters",
                 backend->name);
        note_at(kernel->where, "put '%s' and its pragma under '#ifdef KGEN_CUDA'",
                kernel->function);
    }
    return !has_errors_since(mark);
}

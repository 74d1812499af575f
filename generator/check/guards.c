/* The messages for a kernel that waits behind the range guard. Each shows the chain of calls, and
 * the fixes. */
#include "check/guards.h"

#include "check/call_chain.h"

static void show_fixes(const Kernel *kernel)
{
    note_at(kernel->where, "fix: add a bool parameter and name it in active(p); every thread is "
                           "then called, and p says whether its index is real");
    note_at(kernel->where, "or: write '#pragma kgen team', which has no guard and launches the "
                           "grid that you give it");
}

static void check_waiting(const Kernel *kernel)
{
    if (has_effect(kernel, EFFECT_BARRIER)) {
        error_at(kernel->where,
                 "'%s' reaches a block barrier (%s), but threads past the end of the range would "
                 "skip it",
                 kernel->function, source_of(kernel, EFFECT_BARRIER)->callee);
        show_call_chain(kernel, EFFECT_BARRIER);
        show_fixes(kernel);
        return;
    }
    if (has_effect(kernel, EFFECT_WARP)) {
        warn_at(WARNING_GUARDED_WARP, kernel->where,
                "'%s' reaches a warp collective (%s), but lanes past the end of the range would "
                "skip it%s",
                kernel->function, source_of(kernel, EFFECT_WARP)->callee,
                kernel->needs_whole_warps ? ", so a launch that does not fill its warps is refused"
                                          : "");
        show_call_chain(kernel, EFFECT_WARP);
        show_fixes(kernel);
    }
    if (has_effect(kernel, EFFECT_UNSEEN)) {
        const Step *unseen = source_of(kernel, EFFECT_UNSEEN);
        warn_at(WARNING_UNSEEN_CALLEE, kernel->where,
                "kgen cannot see into %s, so it cannot tell whether '%s' reaches a barrier",
                shown_callee(unseen), kernel->function);
        show_call_chain(kernel, EFFECT_UNSEEN);
        note_at(kernel->where, "%sif it has no barrier, -Wno-unseen-callee silences this",
                is_definable(unseen) ? "define it in this file or a header; " : "");
    }
}

void check_guard(const Kernel *kernel)
{
    const bool is_guarded = !count_role(kernel, ROLE_ACTIVE);
    const Effect binding = thread_bound_effect(kernel);
    if (is_guarded)
        check_waiting(kernel);
    if (kernel->request.items > 1 && (!is_guarded || binding != EFFECT_COUNT))
        warn_at(WARNING_IGNORED_CLAUSE, kernel->clause_at[CLAUSE_ITEMS],
                "items(%d) is ignored: '%s' uses %s, so it gets one index per thread",
                kernel->request.items, kernel->function,
                is_guarded ? source_of(kernel, binding)->callee : "active()");
}

/* A loop is marked as vectorisable if that is always safe. If it is safe only for disjoint arrays,
 * a _restrict wrapper goes first. */
#include "plan/host_loops.h"

#include "plan/advice.h"
#include "plan/legality.h"
#include "plan/workarounds.h"

/* Operations that take about as long as waking a team of host threads. */
enum { THREAD_TEAM_COST = 65536, LONG_LOOP_FACTOR = 16 };

/* The fewest indices for which starting the threads pays. */
static int grain_of(Cost cost)
{
    const double work = (1 + cost.arithmetic + cost.loads + cost.stores) *
                        (cost.has_long_loop ? LONG_LOOP_FACTOR : 1);
    return cost.recurses || work > THREAD_TEAM_COST ? 2 : 1 + (int)(THREAD_TEAM_COST / work);
}

Variant as_host_loop(const Kernel *kernel, Variant variant)
{
    variant.walker = WALK_LOOP;
    variant.flags |= KGEN_VARIANT_HOST_LOOP;
    variant.grain = grain_of(kernel->cost);
    return variant;
}

void plan_host_loops(Plan *plan, Variant variant)
{
    const Kernel *kernel = plan->kernel;
    const char *obstacle = why_not_vectorised(kernel, false);
    const bool needs_only_disjoint = obstacle && !why_not_vectorised(kernel, true);
    variant = as_host_loop(kernel, variant);
    variant.is_vectorised = !obstacle;
    PUSH(plan->reasons, "its calls do not cooperate, so they need no emulated threads");
    if (plan->variants.count) {
        variant.is_vectorised = false; /* no launch gets past the wrapper for lane loops */
    } else if (needs_only_disjoint && !why_not_disjoint(kernel).text) {
        Variant disjoint = variant;
        disjoint.suffix = "_restrict";
        disjoint.flags |= KGEN_VARIANT_DISJOINT;
        disjoint.is_vectorised = true;
        PUSH(plan->variants, disjoint);
    } else if (obstacle) {
        PUSH(plan->reasons,
             format("kgen does not force the compiler to vectorise, because %s", obstacle));
    }
    if (needs_only_disjoint && !kernel->accesses.other_memory.text && arrays_without_bounds(kernel))
        PUSH(plan->advice, advice_on_bounds(kernel));
    PUSH(plan->variants, variant);
}

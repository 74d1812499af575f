/* Combines what is legal (restriction.h) with what is worth doing (shapes.h), and explains the
 * choice. */
#include "plan/fast_paths.h"

#include "plan/advice.h"
#include "plan/legality.h"
#include "plan/restriction.h"
#include "plan/shapes.h"
#include "plan/staging.h"
#include "plan/traffic.h"

static void add_shaped(Plan *plan, Variant variant, Shape shape)
{
    apply_shape(&variant, shape, plan->kernel->rank);
    require_size(&variant, shape.tiles_per_sm);
    PUSH(plan->variants, variant);
}

static bool is_stream(const Kernel *kernel)
{
    const Traffic traffic = traffic_of(kernel);
    return !why_not_elementwise(kernel).text && !traffic.has_gapped_store &&
           traffic.widest < WIDEST_WORD;
}

static Shape best_shape(const Kernel *kernel, int items, bool is_staged)
{
    const char *heavy = why_heavy(kernel);
    return items                             ? stated_shape(items)
           : heavy                           ? one_item(heavy)
           : is_staged && is_stream(kernel)  ? unstaged_shape(kernel)
           : count_role(kernel, ROLE_REDUCE) ? reduction_shape(kernel)
                                             : shape_for(kernel);
}

static void add_items(Plan *plan, Variant variant, Shape shape, Restriction restriction)
{
    const bool compares = restriction.is_checked && traffic_of(plan->kernel).stored_arrays;
    variant.suffix = "_items";
    add_shaped(plan, variant, shape);
    PUSH(plan->reasons,
         format("%s, so the loads of several calls can start together",
                compares ? "a launch can check that the arrays do not overlap"
                : count_role(plan->kernel, ROLE_REDUCE) ? "it reduces"
                                                        : "its pointers are restrict"));
}

/* Even with one call a thread, restrict lets the loads after a store start before it. */
static void add_one_item(Plan *plan, Variant variant)
{
    const Kernel *kernel = plan->kernel;
    /* A plain wrapper that starts early (see can_wait) is faster on a small range. */
    Shape shape = waiting_flag(kernel) ? streaming_shape(kernel) : stated_shape(1);
    shape.items = 1;
    variant.suffix = "_restrict";
    if (kernel->rank == 1)
        add_shaped(plan, variant, shape);
    else
        PUSH(plan->variants, variant);
    PUSH(plan->reasons, "a launch can check that the arrays do not overlap, so that loads need not "
                        "wait for the stores before them");
}

/* A reduction that stores nothing gains nothing by restrict. */
static bool gains_by_restrict(const Kernel *kernel)
{
    return !count_role(kernel, ROLE_REDUCE) || !why_not_elementwise(kernel).text ||
           traffic_of(kernel).stored_arrays;
}

void plan_fast_paths(Plan *plan, Variant variant, int items, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    if (!items && why_not_elementwise(kernel).text && !count_role(kernel, ROLE_REDUCE) &&
        has_few_registers(&variant)) {
        PUSH(plan->reasons, "one index per thread, because its launch bounds leave few registers");
        return;
    }
    const bool is_staged = plan_windows(plan, variant, items, backend);
    const Shape shape = best_shape(kernel, items, is_staged);
    const Restriction restriction = gains_by_restrict(kernel)
                                        ? restriction_of(kernel, &variant)
                                        : (Restriction){.obstacle = explained(why_ordered(kernel))};
    const bool waits_for_stores = kernel->accesses.dependences.reads_back_overlap;
    const bool loads_together =
        restriction.is_restrict || (count_role(kernel, ROLE_REDUCE) && !why_ordered(kernel).text);
    variant.flags |= restriction.is_checked ? KGEN_VARIANT_DISJOINT : 0;
    variant.rebinds_members = restriction.rebinds_members;
    if (!items && !is_staged && restriction.is_restrict && !restriction.obstacle &&
        !why_heavy(kernel))
        plan_restrict_staging(plan, variant, backend);
    if (shape.why)
        PUSH(plan->reasons, format("%sone index per thread, because %s",
                                   plan->variants.count ? "otherwise " : "", shape.why));
    /* The plain wrapper has the pragma's items too, so this one must add the check. */
    if (shape.items > 1 && (items ? restriction.is_checked : loads_together)) {
        add_items(plan, variant, shape, restriction);
    } else if (restriction.is_checked && waits_for_stores) {
        add_one_item(plan, variant);
    } else if (restriction.obstacle && !restriction.is_restrict && !is_staged && !items &&
               (shape.items > 1 || waits_for_stores)) {
        PUSH(plan->reasons, format("no faster wrapper, because %s", restriction.obstacle));
        if (restriction.advice && (shape.items > 1 || !kernel->accesses.unknown.text))
            PUSH(plan->advice, restriction.advice);
    }
    if (!items && why_heavy(kernel))
        PUSH(plan->advice,
             "--report shows its registers and occupancy, and --tune tries other shapes");
}

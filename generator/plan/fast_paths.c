#include "plan/fast_paths.h"

#include "plan/advice.h"
#include "plan/legality.h"
#include "plan/shapes.h"
#include "plan/traffic.h"
#include "plan/workarounds.h"

enum { VECTOR_BYTES = 16, MOST_REBOUND_BYTES = 1024, TILES_IN_TWO_ROUNDS = 16 };

/* <kgen/wrapper/waiting.h> says why only plain accesses to plain pointers will do. */
unsigned waiting_flag(const Kernel *kernel)
{
    return why_not_elementwise(kernel).text || has_restrict(kernel) || kernel->accesses.reads_global
               ? 0
               : KGEN_VARIANT_WAITS;
}

static void add_shaped(Plan *plan, Variant variant, Shape shape)
{
    apply_shape(&variant, shape, plan->kernel->rank);
    if (shape.tiles_per_sm) {
        variant.flags |= KGEN_VARIANT_LARGE;
        /* Two items gain too little to pay for a last round that is nearly idle, unless the next
         * kernel starts during it. */
        const bool needs_two_rounds = shape.items == 2 && !(variant.flags & KGEN_VARIANT_WAITS) &&
                                      shape.tiles_per_sm < TILES_IN_TWO_ROUNDS;
        variant.min_indices_per_sm = (needs_two_rounds ? TILES_IN_TWO_ROUNDS : shape.tiles_per_sm) *
                                     variant.max_threads * variant.items;
    }
    PUSH(plan->variants, variant);
}

static bool plan_staging(Plan *plan, Variant variant, int items)
{
    const Kernel *kernel = plan->kernel;
    const Reason obstacle = why_not_stageable(kernel);
    if (obstacle.text && !why_not_elementwise(kernel).text)
        PUSH(plan->reasons, format("not staged, because %s", explained(obstacle)));
    if (obstacle.text || !kernel->accesses.arrays.count)
        return false;
    variant.vector = VECTOR_BYTES / (int)traffic_of(kernel).widest;
    while (items % variant.vector)
        variant.vector /= 2;
    if (variant.vector == 1)
        return false;
    Shape shape = items ? stated_shape(items) : streaming_shape(kernel);
    /* A reduction has no stores for its loads to overlap with. */
    const int rounds = count_role(kernel, ROLE_REDUCE) ? 2 : 1;
    shape.items = items ? items : variant.vector * rounds;
    variant.suffix = "_staged";
    variant.walker = WALK_STAGED;
    variant.lifts_restrict = false;
    variant.flags |= KGEN_VARIANT_DISJOINT | waiting_flag(kernel);
    add_shaped(plan, variant, shape);
    PUSH(plan->reasons,
         "every access is an unconditional p[i], so elements can move through registers");
    return true;
}

/* A changed argument is a local copy, which stays in registers only if it is small and every offset
 * into it is a constant. */
static bool can_rebind_members(const Kernel *kernel)
{
    size_t bytes = 0;
    bool has_members = false;
    EACH(parameter, kernel->parameters)
        bytes += parameter->size;
    EACH(array, kernel->accesses.arrays)
        has_members |= array->is_member;
    return has_members && bytes <= MOST_REBOUND_BYTES && !kernel->accesses.indexes_locals;
}

/* Makes the variant's pointers restrict as far as it may. False, with the reason in `obstacle` and
 * the cure in `advice`, if none is. */
static bool make_restrict(const Kernel *kernel, Variant *variant, const char **obstacle,
                          const char **advice)
{
    const Array *culprit = NULL;
    const Reason reason = why_not_disjoint(kernel, &culprit);
    if (!reason.text && !restrict_may_mislead_nvcc(kernel, true)) {
        if (!are_all_restrict(kernel) || !why_not_elementwise(kernel).text)
            variant->flags |= kernel->accesses.arrays.count ? KGEN_VARIANT_DISJOINT : 0;
        variant->rebinds_members = can_rebind_members(kernel);
        *obstacle = "it touches no array";
        return kernel->accesses.arrays.count > 0;
    }
    const bool would_mislead =
        restrict_may_mislead_nvcc(kernel, true) && !kernel->accesses.unknown.text;
    *obstacle = reason.text
                    ? explained(reason)
                    : "it branches and may read back what it wrote, which nvcc can get wrong "
                      "under restrict";
    if (would_mislead && !why_ordered(kernel).text && !kernel->accesses.other_memory.text)
        *advice = "keep what it stores in a local variable, instead of loading it again";
    else if (culprit)
        *advice = format("declare '%s' restrict if it overlaps no other array", culprit->name);
    else if (reason.text == kernel->accesses.other_memory.text && !would_mislead)
        *advice = "declare the pointers restrict if nothing else reaches their elements";
    return variant->lifts_restrict && !culprit;
}

static Shape best_shape(const Kernel *kernel, int items, bool is_staged)
{
    const char *heavy = items ? NULL : why_heavy(kernel);
    return heavy                             ? (Shape){.items = 1, .sweep = 1, .why = heavy}
           : items                           ? stated_shape(items)
           : is_staged                       ? streaming_shape(kernel)
           : count_role(kernel, ROLE_REDUCE) ? reduction_shape(kernel)
                                             : shape_for(kernel);
}

/* Even with one call a thread, restrict lets the loads after a store start before it. */
static void plan_one_item(Plan *plan, Variant variant)
{
    const Kernel *kernel = plan->kernel;
    variant.suffix = "_restrict";
    if (waiting_flag(kernel)) { /* the plain wrapper starts early, which wins on a small range */
        Shape shape = streaming_shape(kernel);
        shape.items = 1;
        add_shaped(plan, variant, shape);
        return;
    }
    if (kernel->rank == 1)
        apply_shape(&variant, stated_shape(1), 1);
    PUSH(plan->variants, variant);
}

void plan_fast_paths(Plan *plan, Variant plain, int items)
{
    const Kernel *kernel = plan->kernel;
    const bool is_staged = (items || !why_heavy(kernel)) && plan_staging(plan, plain, items);
    const Shape shape = best_shape(kernel, items, is_staged);
    const bool is_reduction = count_role(kernel, ROLE_REDUCE) > 0;
    const bool waits_for_stores = kernel->accesses.dependences.reads_back_overlap;
    const char *obstacle = NULL;
    const char *advice = NULL;
    Variant variant = plain;
    /* A reduction that stores nothing gains nothing by it. */
    const bool wants_restrict =
        !is_reduction || !why_not_elementwise(kernel).text || traffic_of(kernel).stored_arrays;
    const bool is_restrict = wants_restrict && make_restrict(kernel, &variant, &obstacle, &advice);
    const bool is_checked = variant.flags & KGEN_VARIANT_DISJOINT;
    if (shape.items > 1 &&
        (items ? is_checked : is_restrict || (is_reduction && !why_ordered(kernel).text))) {
        variant.suffix = "_items";
        add_shaped(plan, variant, shape);
        PUSH(plan->reasons, format("%s, so the loads of several calls can start together",
                                   is_checked ? "a launch can check that the arrays do not overlap"
                                   : is_restrict ? "its pointers are restrict"
                                                 : "it reduces"));
        return;
    }
    if (shape.items == 1)
        PUSH(plan->reasons, format("one index per thread, because %s", shape.why));
    if (is_checked && waits_for_stores) {
        plan_one_item(plan, variant);
        PUSH(plan->reasons, "a launch can check that the arrays do not overlap, so that loads need "
                            "not wait for the stores before them");
    } else if (!is_restrict && !is_staged && !items && (shape.items > 1 || waits_for_stores)) {
        PUSH(plan->reasons, format("no faster wrapper, because %s",
                                   obstacle ? obstacle : explained(why_ordered(kernel))));
        if (advice)
            PUSH(plan->advice, advice);
    }
    if (!items && why_heavy(kernel))
        PUSH(plan->advice,
             "--report shows its registers and occupancy, and --tune tries other shapes");
}

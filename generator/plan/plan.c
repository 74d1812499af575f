/* The choice of wrappers.
 *
 * Every kernel has the plain wrapper, which is right for any launch. Faster ones go ahead of it.
 * legality.c says what they may do, shapes.c what is worth doing, and workarounds.c what a compiler
 * would get wrong. */
#include "plan/plan.h"

#include "plan/advice.h"
#include "plan/axes.h"
#include "plan/fast_paths.h"
#include "plan/host_loops.h"
#include "plan/lane_loops.h"
#include "plan/legality.h"
#include "plan/scans.h"
#include "plan/sections.h"
#include "plan/shapes.h"
#include "plan/workarounds.h"

#include <kgen/architectures.h>

enum { FEW_LANES = 2, AUTO_LANES = 8, MANY_LANES = 32, MOST_DEFAULT_MIN_BLOCKS = 16 };

/* What all of a kernel's wrappers have in common. */
static Variant base_variant(const Kernel *kernel, Request request, const Options *options)
{
    Variant variant = {.suffix = "",
                       .items = 1,
                       .sweep = 1,
                       .rows = 1,
                       .vector = 1,
                       .lanes = request.lanes ? request.lanes : 1,
                       .min_blocks = request.min_blocks,
                       .min_warps_per_eu = request.min_warps_per_eu,
                       .flags = request.is_unbounded ? KGEN_VARIANT_UNBOUNDED : 0,
                       .block = {request.block[0], request.block[1], request.block[2]},
                       .lifts_restrict =
                           can_lift_restrict(kernel) && !restrict_may_mislead_nvcc(kernel, false)};
    const int threads = request.block[0] * request.block[1] * request.block[2];
    const int stated = request.max_threads ? request.max_threads : threads;
    if (request.has_auto_lanes && !request.lanes && options->backend->is_gpu) {
        const int width = threads ? request.block[0] : stated ? stated : options->max_threads;
        while (variant.lanes < AUTO_LANES && width % (2 * variant.lanes) == 0)
            variant.lanes *= 2;
    }
    const int members = options->max_threads / variant.lanes;
    variant.max_threads = stated ? stated : (members ? members : 1) * variant.lanes;
    if (kernel->needs_whole_warps)
        variant.flags |= KGEN_VARIANT_WHOLE_WARPS;
    if (request.max_threads && threads)
        variant.flags |= KGEN_VARIANT_ANY_BLOCK;
    if (options->min_blocks && !request.min_blocks && !request.min_warps_per_eu &&
        !request.is_unbounded) {
        const int scaled = options->min_blocks * options->max_threads / variant.max_threads;
        variant.min_blocks = scaled < 1 ? 1 : kgen_lesser(scaled, MOST_DEFAULT_MIN_BLOCKS);
    }
    return variant;
}

/* Under lanes(auto), adds wrappers with more and with fewer lanes, for a launch to choose from. */
static void plan_auto_lanes(Plan *plan, Variant variant, Request request)
{
    if (!request.has_auto_lanes || request.lanes || variant.lanes != AUTO_LANES ||
        !plan->kernel->accesses.lane_iterations.count ||
        (variant.block[0] ? variant.block[0] : variant.max_threads) % MANY_LANES)
        return;
    variant.flags |= KGEN_VARIANT_BY_LENGTH;
    variant.suffix = "_many_lanes";
    variant.lanes = MANY_LANES;
    PUSH(plan->variants, variant);
    variant.suffix = "_few_lanes";
    variant.lanes = FEW_LANES;
    PUSH(plan->variants, variant);
    PUSH(plan->reasons, "a launch chooses the number of lanes from the length of their loops");
}

static void plan_guarded(Plan *plan, Variant variant, Request request, const Options *options)
{
    const Kernel *kernel = plan->kernel;
    if (count_role(kernel, ROLE_REDUCE) && options->backend->is_gpu && can_stride(kernel))
        variant.flags |= KGEN_VARIANT_STRIDES;
    if (variant.lanes > 1)
        PUSH(plan->reasons, format("%d lanes share each index", variant.lanes));
    else if (kernel->has_polling_loop)
        PUSH(plan->reasons, "a loop waits for another thread, so threads are emulated");
    else if (!options->backend->is_gpu)
        PUSH(plan->reasons,
             "code that kgen cannot see may use threadIdx or a barrier, so threads are emulated");
    else if (!plan->variants.count)
        plan_fast_paths(plan, variant, request.items, options->backend);
    if (request.items)
        PUSH(plan->reasons, format("the pragma asks for items(%d)", request.items));
    variant.flags |= waiting_flag(kernel);
    /* Otherwise each launch fits the block to its range. */
    if (kernel->rank == 1 || request.items > 1)
        apply_shape(&variant, stated_shape(request.items ? request.items : 1), kernel->rank);
    plan_auto_lanes(plan, variant, request);
    PUSH(plan->variants, variant);
}

static void plan_team(Plan *plan, Variant variant, Request request)
{
    PUSH(plan->reasons, "a team runs on the caller's grid, with no guard");
    const Kernel *kernel = plan->kernel;
    if (kernel->global.why_unwrapped) {
        PUSH(plan->reasons, format("the __global__ function is launched itself, because %s",
                                   kernel->global.why_unwrapped));
        variant.flags |= (request.is_unbounded ? 0 : KGEN_VARIANT_OWN_ENTRY) |
                         (kernel->global.has_bounds ? 0 : KGEN_VARIANT_UNBOUNDED);
        /* Neither --min-blocks nor a candidate can change the function's own bounds. */
        variant.min_blocks = kernel->request.min_blocks;
        variant.min_warps_per_eu = kernel->request.min_warps_per_eu;
    }
    if (is_cooperative(kernel)) {
        variant.flags |= KGEN_VARIANT_COOPERATIVE;
        PUSH(plan->reasons,
             format("the launch is cooperative, because %s",
                    request.cooperative ? "the pragma says so" : "it waits for the whole grid"));
    }
    if (request.cluster[0]) {
        variant.flags |= KGEN_VARIANT_CLUSTERS;
        PUSH(plan->reasons, format("blocks run in clusters of %d x %d x %d", request.cluster[0],
                                   request.cluster[1], request.cluster[2]));
    }
    const bool has_free_block = !variant.block[0] || (variant.flags & KGEN_VARIANT_ANY_BLOCK);
    if (request.has_auto_lanes && variant.lanes > 1 && has_free_block) {
        PUSH(
            plan->reasons,
            "a launch gets one lane if its block's width is not a multiple of the number of lanes");
        Variant with_lanes = variant;
        with_lanes.suffix = "_lanes";
        PUSH(plan->variants, with_lanes);
        variant.lanes = 1;
    }
    PUSH(plan->variants, variant);
}

static void limit_ranges(Plan *plan, Variant *variant)
{
    const ThreadUses *uses = &plan->kernel->thread_uses;
    if (uses->reads_grid) {
        variant->flags |= KGEN_VARIANT_ONE_GRID;
        PUSH(plan->reasons, "a range must fit one grid, because it uses blockIdx or gridDim");
    }
    if (uses->clamped_stores.count && variant->walker == WALK_CLAMPED) {
        variant->flags |= KGEN_VARIANT_WHOLE_TILES;
        PUSH(plan->reasons,
             format("a range must fill its blocks, because every thread stores to '%s' (line %u)",
                    uses->clamped_stores.items->text, uses->clamped_stores.items->where.line));
    }
}

Plan plan_kernel(const Kernel *kernel, Request request, const Options *options)
{
    Plan plan = {.kernel = kernel};
    const Request asked = request;
    /* With lane loops, lanes() is for their wrappers, and the plain wrapper has one lane. */
    if (lane_code_of(kernel))
        request.lanes = request.has_auto_lanes = 0;
    Variant variant = base_variant(kernel, request, options);
    if (lane_code_of(kernel))
        plan_lane_loops(&plan, variant, asked, options->backend);
    const Effect binding = thread_bound_effect(kernel);
    const bool is_active = count_role(kernel, ROLE_ACTIVE) > 0;
    variant.walker = kernel->kind == KERNEL_TEAM ? WALK_TEAM
                     : is_active                 ? WALK_CLAMPED
                                                 : WALK_GUARDED;
    if (kernel->kind == KERNEL_TEAM) {
        plan_team(&plan, variant, request);
    } else if (is_scan(kernel)) {
        plan_scan(&plan, variant, request, options->backend);
    } else if (first_subscripted(kernel)) {
        plan_axes(&plan, variant, request.items, options->backend);
    } else if (is_active || binding != EFFECT_COUNT) {
        PUSH(plan.reasons, format("one index per thread, because it uses %s",
                                  is_active ? "active()" : source_of(kernel, binding)->callee));
        apply_shape(&variant, stated_shape(1), kernel->rank);
        limit_ranges(&plan, &variant);
        PUSH(plan.variants, variant);
    } else if (!options->backend->is_gpu && variant.lanes == 1 && !kernel->has_polling_loop &&
               !has_effect(kernel, EFFECT_UNSEEN)) {
        plan_host_loops(&plan, variant);
    } else {
        plan_guarded(&plan, variant, request, options);
    }
    EACH(planned, plan.variants)
        planned->hides_pointers = options->backend->is_gpu && kernel->kind == KERNEL_RANGE &&
                                  !(planned->flags & KGEN_VARIANT_DISJOINT) &&
                                  restrict_may_spread(kernel);
    explain_sections(&plan);
    if (!lane_code_of(kernel))
        advise_on_index_order(&plan);
    if (request.has_auto_lanes && options->backend->is_gpu &&
        !kernel->accesses.lane_iterations.count)
        PUSH(plan.advice, "the best number of lanes depends on the data; --tune finds it");
    return plan;
}

Plans plan_module(const Module *module, const Options *options)
{
    Plans plans = {0};
    EACH(kernel, module->kernels)
        PUSH(plans, plan_kernel(kernel, kernel->request, options));
    EACH(plan, plans)
        advise_on_precision(plan);
    return plans;
}

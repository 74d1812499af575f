/* The choice of wrappers.
 *
 * Every kernel has the plain wrapper, which is right for any launch. Faster ones go ahead of it,
 * each with the conditions under which the runtime may take it. They all work by keeping more
 * loads in flight per thread, so they go only to light functions and large ranges: a heavy
 * function would lose occupancy by them, and a small range would leave multiprocessors idle.
 * bench/streams, bench/stencils and bench/defaults hold the numbers to account. */
#include "plan/plan.h"

#include <kgen/architectures.h>

enum {
    VECTOR_BYTES = 16,
    MOST_STAGED_ARRAYS = 8,
    DEFAULT_ITEMS = 4,
    STENCIL_ITEMS = 8,
    WIDE_BOX_ITEMS = 3,
    AUTO_LANES = 8,
    ROW_THREADS = 64,
    LIGHT_ARITHMETIC = 160,
    ARITHMETIC_PER_LOAD = 8,
    LIGHT_LOADS = 32,
    LIGHT_STORES = 4,
    LIGHT_TOTAL_BYTES = 64,
    STREAM_TILES_PER_SM = 2,
    STENCIL_TILES_PER_SM = 6,
    MOST_TILES_PER_SM = 64,
    ARITHMETIC_PER_EXTRA_TILE = 4,
    MOST_DEFAULT_MIN_BLOCKS = 16,
    /* Operations that take about as long as waking a team of host threads. */
    THREAD_TEAM_COST = 65536,
    LONG_LOOP_FACTOR = 16
};

typedef struct {
    int count, loaded, updated;
    size_t widest;
} Arrays;

static Arrays arrays_of(const Kernel *kernel)
{
    Arrays arrays = {0};
    EACH(parameter, kernel->parameters) {
        arrays.count += parameter->access != ACCESS_NONE;
        arrays.loaded += (parameter->access & ACCESS_READ) != 0;
        arrays.updated += parameter->access == ACCESS_UPDATE;
        if (parameter->access && parameter->element_size > arrays.widest)
            arrays.widest = parameter->element_size;
    }
    return arrays;
}

static const char *explained(Doubt doubt)
{
    return doubt.where.line ? format("%s (%s:%u)", doubt.why, doubt.where.file, doubt.where.line)
                            : doubt.why;
}

static bool has_restrict(const Kernel *kernel)
{
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_VALUE && parameter->is_restrict)
            return true;
    return false;
}

/* nvcc (12.9 and 13.0) reads through the read-only cache whenever one possible source of a load is
 * a restrict parameter that is only read. If the other is memory that the call has just written,
 * as in `c ? out[i] : in[i]`, the load gives the old value. */
static bool may_mislead_nvcc(const Kernel *kernel, bool has_disjoint_arrays)
{
    const Arrays arrays = arrays_of(kernel);
    return has_effect(kernel, EFFECT_CHOICE) &&
           (has_disjoint_arrays ? arrays.updated && arrays.loaded > arrays.updated
                                : has_effect(kernel, EFFECT_READ_BACK));
}

/* Calls may communicate only through atomics, so what `restrict` promises for one call holds for
 * them all together. A team's function is the whole kernel already. */
static bool can_lift_restrict(const Kernel *kernel)
{
    const bool cooperates = has_effect(kernel, EFFECT_BARRIER) || has_effect(kernel, EFFECT_WARP) ||
                            has_effect(kernel, EFFECT_LANES);
    return has_restrict(kernel) && !may_mislead_nvcc(kernel, false) &&
           !has_effect(kernel, EFFECT_ORDERED) && !has_effect(kernel, EFFECT_UNSEEN) &&
           (kernel->kind == KERNEL_TEAM || !cooperates);
}

static void set_block(Variant *variant, int x, int y, int z)
{
    variant->block[0] = x;
    variant->block[1] = y;
    variant->block[2] = z;
}

/* Wide enough along x for whole cache lines, and no wider, so that rows share their neighbours. */
static void fix_block(Variant *variant, int rank)
{
    const int threads = variant->max_threads;
    int width = threads;
    for (int row = ROW_THREADS / 2; rank > 1 && row <= ROW_THREADS; row *= 2)
        if (threads % row == 0 && row >= variant->lanes)
            width = row;
    if (!variant->block[0])
        set_block(variant, width, threads / width, 1);
}

/* What all of a kernel's wrappers have in common. */
static Variant base_variant(const Kernel *kernel, Request request, const Options *options)
{
    Variant variant = {.suffix = "",
                       .items = 1,
                       .vector = 1,
                       .lanes = request.lanes ? request.lanes : 1,
                       .min_blocks = request.min_blocks,
                       .min_warps_per_eu = request.min_warps_per_eu,
                       .flags = request.is_unbounded ? KGEN_VARIANT_UNBOUNDED : 0,
                       .lifts_restrict = can_lift_restrict(kernel)};
    set_block(&variant, request.block[0], request.block[1], request.block[2]);
    const int threads = request.block[0] * request.block[1] * request.block[2];
    const int stated = request.max_threads ? request.max_threads : threads;
    if (request.has_auto_lanes && !request.lanes && options->backend->is_gpu) {
        const int width = threads ? request.block[0] : stated ? stated : options->max_threads;
        while (variant.lanes < AUTO_LANES && width % (2 * variant.lanes) == 0)
            variant.lanes *= 2;
    }
    const int members = options->max_threads / variant.lanes;
    variant.max_threads = stated ? stated : (members ? members : 1) * variant.lanes;
    if (request.max_threads && threads)
        variant.flags |= KGEN_VARIANT_ANY_BLOCK;
    if (options->min_blocks && !request.min_blocks && !request.min_warps_per_eu &&
        !request.is_unbounded) {
        const int scaled = options->min_blocks * options->max_threads / variant.max_threads;
        variant.min_blocks = scaled < 1 ? 1 : kgen_lesser(scaled, MOST_DEFAULT_MIN_BLOCKS);
    }
    return variant;
}

static void plan_loop(Plan *plan, Variant variant)
{
    const Kernel *kernel = plan->kernel;
    const Cost cost = kernel->cost;
    const double work = (1 + cost.arithmetic + cost.loads + cost.stores) *
                        (has_effect(kernel, EFFECT_LONG_LOOP) ? LONG_LOOP_FACTOR : 1);
    variant.walker = WALK_LOOP;
    variant.flags |= KGEN_VARIANT_HOST_LOOP;
    variant.grain = work > THREAD_TEAM_COST ? 2 : 1 + (int)(THREAD_TEAM_COST / work);
    /* Compilers share a callee's local arrays among the lanes of a loop that they are told is
     * independent. Without that promise they still vectorise whatever they can prove. */
    const Effect hazard =
        has_effect(kernel, EFFECT_ORDERED) ? EFFECT_ORDERED : EFFECT_LOCAL_ADDRESS;
    variant.is_vectorised = !has_effect(kernel, hazard);
    EACH(parameter, kernel->parameters)
        variant.is_vectorised &= !parameter->combine;
    PUSH(plan->reasons, "its calls do not cooperate, so they need no emulated threads");
    if (has_effect(kernel, hazard))
        PUSH(plan->reasons,
             format("vectorising is left to the compiler's own proof, because it uses %s",
                    culprit_of(kernel, hazard)));
    PUSH(plan->variants, variant);
}

/* NULL if more items per thread are likely to pay. */
static const char *why_heavy(const Kernel *kernel)
{
    const Cost cost = kernel->cost;
    if (has_effect(kernel, EFFECT_LONG_LOOP))
        return "it has a loop of its own";
    size_t total_bytes = 0;
    EACH(parameter, kernel->parameters)
        total_bytes += parameter->role == ROLE_REDUCE ? parameter->element_size : 0;
    if (total_bytes > LIGHT_TOTAL_BYTES)
        return "its totals take many registers";
    if (cost.arithmetic > LIGHT_ARITHMETIC + ARITHMETIC_PER_LOAD * cost.loads)
        return "it computes much more than it loads";
    if (cost.loads > LIGHT_LOADS ||
        cost.stores > (kernel->elementwise.why ? LIGHT_STORES : MOST_STAGED_ARRAYS) ||
        arrays_of(kernel).count > MOST_STAGED_ARRAYS)
        return "one call keeps enough memory traffic in flight";
    return NULL;
}

/* The last round of tiles leaves multiprocessors idle. That costs nothing while memory is the
 * limit, as it is for p[i]. Arithmetic and gathers are limited by the multiprocessor itself, so
 * they need enough rounds to hide the last; a stencil gains more than it can lose. */
static int tiles_per_sm(const Kernel *kernel)
{
    const int fewest = !kernel->elementwise.why ? STREAM_TILES_PER_SM
                       : kernel->rank > 1       ? STENCIL_TILES_PER_SM
                                                : MOST_TILES_PER_SM;
    const double beyond_loads = kernel->cost.arithmetic - ARITHMETIC_PER_LOAD * kernel->cost.loads;
    const int extra = beyond_loads > 0 ? (int)(beyond_loads / ARITHMETIC_PER_EXTRA_TILE) : 0;
    return kgen_lesser(fewest + extra, MOST_TILES_PER_SM);
}

/* A box's items are adjacent cells, which share their neighbours: best so in a patch. */
static void set_items(Variant *variant, int items, int rank)
{
    variant->items = items;
    if (rank > 1 && items > 1)
        variant->flags |= KGEN_VARIANT_ALIGN_ROWS;
    if (rank == 3 && items > 2 && items % 2 == 0)
        variant->flags |= KGEN_VARIANT_PAIRS_ROWS;
}

/* As many cells as can have their loads in flight in the 32 registers that a thread of a full
 * multiprocessor has. With more, the compiler makes the loads wait for each other. */
static int default_items(const Kernel *kernel)
{
    bool has_wide_elements = false;
    EACH(parameter, kernel->parameters)
        has_wide_elements |=
            parameter->role == ROLE_VALUE && parameter->element_size > sizeof(float);
    if (kernel->rank > 1 && !has_wide_elements)
        return STENCIL_ITEMS;
    return kernel->rank == 3 ? WIDE_BOX_ITEMS : DEFAULT_ITEMS;
}

/* <kgen/wrapper/waiting.h> says why only plain accesses to plain pointers will do. */
static unsigned waiting_flag(const Kernel *kernel)
{
    return kernel->elementwise.why || has_restrict(kernel) ? 0 : KGEN_VARIANT_WAITS;
}

/* `items` is the pragma's, or 0. Without it, a wrapper has to earn its place at each launch. */
static void add_faster(Plan *plan, Variant variant, int items)
{
    fix_block(&variant, plan->kernel->rank);
    if (!items) {
        variant.flags |= KGEN_VARIANT_LARGE;
        variant.min_indices_per_sm =
            tiles_per_sm(plan->kernel) * variant.max_threads * variant.items;
    }
    PUSH(plan->variants, variant);
}

static void plan_staging(Plan *plan, Variant variant, int items)
{
    const Kernel *kernel = plan->kernel;
    const Arrays arrays = arrays_of(kernel);
    if (kernel->stageable.why || !arrays.count) {
        if (kernel->stageable.why && kernel->rank == 1)
            PUSH(plan->reasons, format("not staged, because %s", explained(kernel->stageable)));
        return;
    }
    variant.vector = VECTOR_BYTES / (int)arrays.widest;
    while (items % variant.vector)
        variant.vector /= 2;
    if (variant.vector == 1)
        return;
    /* A reduction has no stores for its loads to overlap with. */
    const int rounds = count_role(kernel, ROLE_REDUCE) ? 2 : 1;
    variant.items = items ? items : variant.vector * rounds;
    variant.suffix = "_staged";
    variant.walker = WALK_STAGED;
    variant.lifts_restrict = false;
    variant.flags |= KGEN_VARIANT_DISJOINT | waiting_flag(kernel);
    add_faster(plan, variant, items);
    PUSH(plan->reasons,
         "every access is an unconditional p[i], so elements can move through registers");
}

static void plan_items(Plan *plan, Variant variant, int items)
{
    const Kernel *kernel = plan->kernel;
    const bool is_elementwise = !kernel->elementwise.why && arrays_of(kernel).count;
    const bool has_hazard = has_effect(kernel, EFFECT_ORDERED) || has_effect(kernel, EFFECT_UNSEEN);
    const bool is_reduction = count_role(kernel, ROLE_REDUCE) > 0;
    if (is_elementwise && !may_mislead_nvcc(kernel, true)) {
        variant.flags |= KGEN_VARIANT_DISJOINT;
        PUSH(plan->reasons,
             "every access is p[i], so a launch can check that the arrays do not overlap");
    } else if (items) {
        return;
    } else if (variant.lifts_restrict) {
        PUSH(plan->reasons,
             "its pointers are restrict, so the loads of several calls can start together");
    } else if (is_reduction && !has_hazard) {
        PUSH(plan->reasons, "it reduces, so the loads of several calls can start together");
    } else if (!has_hazard &&
               (is_elementwise || (has_restrict(kernel) && may_mislead_nvcc(kernel, false)))) {
        PUSH(plan->reasons, "no restrict on the wrapper: it branches and may read back what it "
                            "wrote, which nvcc can then get wrong");
        PUSH(plan->advice,
             "use each pointer only to load or only to store, as in out[...] = in[...]");
        return;
    } else {
        PUSH(plan->reasons, has_hazard ? format("one index per thread, because it uses %s",
                                                culprit_of(kernel, has_effect(kernel, EFFECT_UNSEEN)
                                                                       ? EFFECT_UNSEEN
                                                                       : EFFECT_ORDERED))
                                       : "one index per thread, because its pointers may overlap");
        if (!has_hazard)
            PUSH(plan->advice, "declare the pointers restrict if no call writes what another of "
                               "its pointers reaches");
        return;
    }
    variant.suffix = "_items";
    set_items(&variant, items ? items : default_items(kernel), kernel->rank);
    add_faster(plan, variant, items);
}

static void plan_guarded(Plan *plan, Variant variant, Request request, const Options *options)
{
    const Kernel *kernel = plan->kernel;
    /* <kgen/wrapper/reduce.h> says why what may recurse does not stride. */
    if (count_role(kernel, ROLE_REDUCE) && options->backend->is_gpu && !kernel->cost.recurses &&
        !has_effect(kernel, EFFECT_UNSEEN))
        variant.flags |= KGEN_VARIANT_STRIDES;
    const char *heavy = request.items ? NULL : why_heavy(kernel);
    if (variant.lanes > 1 || !options->backend->is_gpu) {
        PUSH(plan->reasons,
             variant.lanes > 1
                 ? format("%d lanes share each index", variant.lanes)
                 : "what kgen cannot see may need a thread's place, so threads are emulated");
    } else if (heavy) {
        PUSH(plan->reasons, format("one index per thread, because %s", heavy));
        PUSH(plan->advice,
             "--report shows its registers and occupancy, and --tune tries other shapes");
    } else if (request.items != 1) {
        plan_staging(plan, variant, request.items);
        plan_items(plan, variant, request.items);
    }
    if (request.items)
        PUSH(plan->reasons, format("the pragma asks for items(%d)", request.items));
    set_items(&variant, request.items ? request.items : 1, kernel->rank);
    variant.flags |= waiting_flag(kernel);
    if (kernel->rank == 1 || variant.items > 1)
        fix_block(&variant, kernel->rank);
    PUSH(plan->variants, variant);
}

static void plan_team(Plan *plan, Variant variant, Request request)
{
    PUSH(plan->reasons, "a team runs on the caller's grid, with no guard");
    const bool has_free_block = !variant.block[0] || (variant.flags & KGEN_VARIANT_ANY_BLOCK);
    if (request.has_auto_lanes && variant.lanes > 1 && has_free_block) {
        PUSH(plan->reasons, "a block that is not whole members gets one lane for each");
        Variant with_lanes = variant;
        with_lanes.suffix = "_lanes";
        PUSH(plan->variants, with_lanes);
        variant.lanes = 1;
    }
    PUSH(plan->variants, variant);
}

Plan plan_kernel(const Kernel *kernel, Request request, const Options *options)
{
    Plan plan = {.kernel = kernel};
    Variant variant = base_variant(kernel, request, options);
    const Effect binding = thread_bound_effect(kernel);
    const bool is_active = count_role(kernel, ROLE_ACTIVE) > 0;
    variant.walker = kernel->kind == KERNEL_TEAM ? WALK_TEAM
                     : is_active                 ? WALK_CLAMPED
                                                 : WALK_GUARDED;
    if (kernel->kind == KERNEL_TEAM) {
        plan_team(&plan, variant, request);
    } else if (is_active || binding != EFFECT_COUNT) {
        PUSH(plan.reasons, format("one index per thread, because it uses %s",
                                  is_active ? "active()" : culprit_of(kernel, binding)));
        fix_block(&variant, kernel->rank);
        PUSH(plan.variants, variant);
    } else if (!options->backend->is_gpu && variant.lanes == 1 &&
               !has_effect(kernel, EFFECT_UNSEEN)) {
        plan_loop(&plan, variant);
    } else {
        plan_guarded(&plan, variant, request, options);
    }
    if (request.has_auto_lanes && options->backend->is_gpu)
        PUSH(plan.advice, "the best number of lanes depends on the data; --tune finds it");
    return plan;
}

Plans plan_module(const Module *module, const Options *options)
{
    Plans plans = {0};
    EACH(kernel, module->kernels)
        PUSH(plans, plan_kernel(kernel, kernel->request, options));
    return plans;
}

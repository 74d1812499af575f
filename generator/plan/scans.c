/* A block of a scan waits for the tiles before it, and loads nothing meanwhile. So a large range
 * wants tiles as large as the registers allow, and a small one wants enough tiles for all
 * multiprocessors. */
#include "plan/scans.h"

#include "plan/advice.h"
#include "plan/host_loops.h"
#include "plan/legality.h"
#include "plan/shapes.h"
#include "plan/traffic.h"
#include "plan/window_shapes.h"

#include <kgen/architectures.h>

enum {
    WIDEST_WARP = 64,
    REGISTER_BYTES = 4,
    HELD_BYTES = 128, /* by one thread, while its block waits */
    MOST_ROUNDS = 32,
    MOST_ITEMS = 64,
    PLAIN_ITEMS = 8,
    HEAVY_ITEMS = 2,
    SEGMENT_BYTES = 40 << 10, /* of shared memory */
    TILES_PER_SM = 2
};

/* The bytes of all accumulators, with padding, if each takes at least `unit` bytes. */
static int accumulator_bytes(const Kernel *kernel, int unit)
{
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_REDUCE && alignment_of((int64_t)parameter->element_size) > unit)
            unit = (int)alignment_of((int64_t)parameter->element_size);
    int units = 0;
    EACH(parameter, kernel->parameters)
        if (parameter->role == ROLE_REDUCE)
            units += ((int)parameter->element_size + unit - 1) / unit;
    return units * unit;
}

/* The most items, a power of two, that a thread can hold in registers. */
static int items_that_fit(int64_t bytes_each)
{
    int items = MOST_ITEMS;
    while (items > 1 && items * bytes_each > HELD_BYTES)
        items /= 2;
    return items;
}

/* In a round, each thread takes one item or one window. A warp keeps a partial result for each
 * round in shared memory, where a half takes as much as a float. */
static int most_rounds(const Kernel *kernel, const Variant *variant)
{
    const int round_bytes =
        variant->max_threads / NARROWEST_WARP * accumulator_bytes(kernel, REGISTER_BYTES);
    int rounds = MOST_ROUNDS;
    while (rounds > 1 && rounds * round_bytes > SEGMENT_BYTES)
        rounds--;
    return rounds;
}

static void add_walk(Plan *plan, Variant variant, const char *suffix, int items, int tiles_per_sm)
{
    variant.suffix = suffix;
    apply_shape(&variant, stated_shape(kgen_lesser(items, most_rounds(plan->kernel, &variant))), 1);
    require_size(&variant, tiles_per_sm);
    PUSH(plan->variants, variant);
}

/* Stores at a running count are coalesced only if adjacent threads have adjacent indices. */
static bool scatters(const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays)
        if (array->is_stored && !array->has_bounds)
            return true;
    return false;
}

static const Window *window_for(Plan *plan, int items, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    Reason obstacle = {0};
    if (items == 1 || scatters(kernel) || kernel->scan.loads_more_early ||
        why_not_staged(kernel).text)
        return NULL;
    const Window *window = wide_window(kernel, items, backend, &obstacle);
    if (!window && kernel->interior)
        window = wide_window(kernel->interior, items, backend, &(Reason){0});
    if (!window && obstacle.text)
        PUSH(plan->reasons, format("not staged, because %s", explained(obstacle)));
    return window;
}

static void add_staged(Plan *plan, Variant variant, int stated, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    const Window *window = window_for(plan, stated, backend);
    if (!window)
        return;
    const int64_t loaded = traffic_of(window->kernel).input_bytes;
    /* Compilers pack bytes, but give any wider accumulator a register. */
    const int64_t result_bytes =
        accumulator_bytes(kernel, 1) == 1 ? 1 : accumulator_bytes(kernel, REGISTER_BYTES);
    const int items = stated ? kgen_lesser(stated, MOST_ITEMS)
                             : items_that_fit(loaded > result_bytes ? loaded : result_bytes);
    const int vector = window->shape.vector;
    const int rounds =
        kgen_lesser(items > vector ? items / vector : 1, most_rounds(kernel, &variant));
    variant.suffix = "_staged";
    variant.walker = WALK_STAGED;
    variant.window = window;
    variant.vector = vector;
    variant.lifts_restrict = false;
    variant.flags |= KGEN_VARIANT_DISJOINT | KGEN_VARIANT_IN_PLACE;
    apply_shape(&variant, stated_shape(rounds * vector), 1);
    require_size(&variant, stated ? 0 : TILES_PER_SM);
    PUSH(plan->variants, variant);
    PUSH(plan->reasons, "adjacent calls are certain to touch adjacent elements, so both calls can "
                        "use a window in registers");
}

/* Rounds the block up to whole warps. The function cannot see its block, so this may override
 * block(). */
static void fill_warps(Variant *variant)
{
    variant->max_threads = (variant->max_threads + WIDEST_WARP - 1) / WIDEST_WARP * WIDEST_WARP;
    variant->block[0] = 0;
}

void plan_scan(Plan *plan, Variant variant, Request request, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    variant.flags |= KGEN_VARIANT_SCANS;
    if (!backend->is_gpu && !kernel->has_polling_loop &&
        thread_bound_effect(kernel) == EFFECT_COUNT) {
        PUSH(plan->reasons, "it scans, so each thread reduces its chunks before the final calls");
        PUSH(plan->variants, as_host_loop(kernel, variant));
        return;
    }
    fill_warps(&variant);
    PUSH(plan->reasons, "it scans, so each block waits for the partial results of earlier tiles");
    const char *heavy = request.items ? NULL : why_heavy(kernel);
    if (heavy)
        PUSH(plan->reasons, format("few indices per thread, because %s", heavy));
    else
        add_staged(plan, variant, request.items, backend);
    variant.counts = kernel->scan.counts && !kernel->is_distrusted;
    if (variant.counts)
        PUSH(plan->reasons, "each index contributes 0 or 1, so a warp can add them by a vote");
    /* A thread that counts keeps nothing while it waits. */
    const int items =
        variant.counts ? MOST_ROUNDS : items_that_fit(accumulator_bytes(kernel, REGISTER_BYTES));
    if (!request.items && !heavy && items > PLAIN_ITEMS && !kernel->is_distrusted)
        add_walk(plan, variant, "_items", items, TILES_PER_SM);
    add_walk(plan, variant, "",
             request.items ? request.items : kgen_lesser(items, heavy ? HEAVY_ITEMS : PLAIN_ITEMS),
             0);
}

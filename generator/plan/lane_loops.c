/* For each loop, finds the accesses to compare and a window. Then it makes the wrappers. */
#include "plan/lane_loops.h"

#include "plan/advice.h"
#include "plan/host_loops.h"
#include "plan/legality.h"
#include "plan/workarounds.h"

#include <kgen/architectures.h>

enum {
    WARP_BLOCK = 128,
    PLAIN_ITERATIONS = 8, /* for each lane, where no loop has a window */
    MOST_PAIRS = 64,
    FARTHEST_BYTE = 1 << 20
};

typedef LIST(Sweep) Sweeps;

static bool has_only_arguments(Polynomial value)
{
    EACH(term, value)
        for (int n = 0; n < term->degree; n++)
            if (term->factors[n]->kind > SYMBOL_ARGUMENT)
                return false;
    return !value.is_lost;
}

/* False if the access is no sweep. */
static bool add_sweep(Sweeps *sweeps, const Kernel *iteration, const Array *array,
                      const Access *access)
{
    const Polynomial start = require_exact(&(CallGroup){iteration, .length = 1}, access->offset);
    const Polynomial stride = cofactor(start, iteration->accesses.indices[0]);
    const Polynomial rest =
        minus(start, times(stride, from_symbol(iteration->accesses.indices[0])));
    /* An iteration that skips the access may be avoiding a division by zero. */
    if (!(access->is_certain ? is_computable(start) : has_only_arguments(start)) ||
        varies(stride) || varies(rest) || rest.is_lost)
        return false;
    EACH(sweep, *sweeps) {
        int64_t ahead = 0;
        if (sweep->array != array || sweep->is_store != access->is_store ||
            !is_number(minus(start, sweep->start), &ahead) || ahead < -FARTHEST_BYTE ||
            ahead > FARTHEST_BYTE)
            continue;
        const Bytes hull =
            hull_of((Bytes){0, sweep->size}, (Bytes){ahead, ahead + access->type.size});
        /* Accesses with a gap between them may well be to separate rows. */
        if (hull.end - hull.first > sweep->size + access->type.size)
            continue;
        sweep->start = plus_number(sweep->start, hull.first);
        sweep->size = hull.end - hull.first;
        return true;
    }
    PUSH(*sweeps, {array, access->is_store, start, stride, access->type.size});
    return true;
}

/* Pairs each store with the accesses that it must not overlap. Atomics are left out. */
static void find_pairs(SharedLoop *shared)
{
    const Kernel *iteration = shared->part->loop->iteration;
    Sweeps sweeps = {0};
    bool has_others = iteration->accesses.unknown.text || iteration->accesses.other_memory.text;
    bool stores = iteration->accesses.unknown.text && shared->part->has_effect;
    EACH(array, iteration->accesses.arrays) {
        EACH(access, array->accesses) {
            has_others |= !access->is_atomic && !add_sweep(&sweeps, iteration, array, access);
            stores |= !access->is_atomic && access->is_store;
        }
    }
    shared->is_unchecked = stores && has_others;
    EACH(store, sweeps)
        EACH(other, sweeps)
            if (store->is_store && (!other->is_store || other >= store))
                PUSH(shared->pairs, {store, other});
    if (shared->pairs.count > MOST_PAIRS) {
        shared->pairs.count = 0;
        shared->is_unchecked = true;
    }
}

static const char *describe_loop(const SharedLoop *shared, const Backend *backend)
{
    const Kernel *iteration = shared->part->loop->iteration;
    const char *loop = format("the lane loop at line %u", shared->part->where.line);
    const char *obstacle = why_not_vectorised(iteration, true);
    if (!backend->is_gpu)
        return shared->is_vectorised ? format("%s is vectorised", loop)
                                     : format("%s is not vectorised, because %s", loop,
                                              obstacle ? obstacle : "its arrays may overlap");
    const LaneWindow *window = &shared->window;
    if (!window->window)
        return window->obstacle.text
                   ? format("%s is not staged, because %s", loop, explained(window->obstacle))
                   : format("%s is not staged", loop);
    Strings held = {0};
    EACH(array, window->held)
        PUSH(held, format("'%s'", array->copied->array->name));
    return format("%s is staged, %d elements at a time%s", loop, window->window->shape.vector,
                  held.count ? format("; %s stays in registers until a store", join(held, " and "))
                             : "");
}

/* Whether the wrapper should first try a call which assumes that every row fits the registers. Not
 * in a reduction, where the second call would count twice; and not with loops of several lengths,
 * where the first call would seldom succeed. */
static bool may_fit(const Kernel *kernel, const SharedLoops *all)
{
    const Polynomials iterations = kernel->accesses.lane_iterations;
    const Window *first = all->loops.count ? all->loops.items->window.window : NULL;
    if (!first || count_role(kernel, ROLE_REDUCE) || iterations.count < all->loops.count)
        return false;
    EACH(shared, all->loops)
        if (shared->window.window && shared->window.window->shape.vector != first->shape.vector)
            return false;
    EACH(own, iterations) {
        const Symbol *a = only_symbol(*own);
        const Symbol *b = only_symbol(iterations.items[0]);
        if (!a || !b || !is_same_polynomial(a->operands[0], b->operands[0]))
            return false;
    }
    return true;
}

static void add_row(SharedLoops *all, const Kernel *kernel, const Array *array,
                    const Access *access)
{
    EACH(term, access->offset) {
        const Symbol *number = term->degree == 1 ? term->factors[0] : NULL;
        if (!number || number->kind != SYMBOL_ITERATION || term->coefficient != access->type.size ||
            !equals_number(number->operands[1], 1))
            continue;
        const LoadedRow row = {array, minus(access->offset, from_term(*term)),
                               scaled(plus_number(number->operands[0], 1), term->coefficient)};
        if (has_only_arguments(row.start) && has_only_arguments(row.bytes) &&
            mentions(row.start, kernel->accesses.indices[0]))
            PUSH(all->rows, row);
    }
}

/* Takes the first row that is loaded from each array. */
static void find_rows_to_prefetch(SharedLoops *all, const Kernel *kernel)
{
    EACH(array, kernel->accesses.arrays) {
        const size_t known = all->rows.count;
        EACH(access, array->accesses)
            if (access->is_certain && !access->is_store && all->rows.count == known)
                add_row(all, kernel, array, access);
    }
}

static SharedLoops *share_loops(const Kernel *kernel, const Backend *backend)
{
    SharedLoops *all = NEW(SharedLoops);
    const LaneCode *code = lane_code_of(kernel);
    const bool may_stage =
        backend->is_gpu && kernel->request.items != 1 && kernel->bodies.count == 1;
    all->are_in_step = !count_role(kernel, ROLE_REDUCE) && kernel->bodies.count == 1;
    EACH(part, code->parts) {
        if (part->kind == PART_LOOP || part->has_effect)
            all->are_in_step &= !part->is_conditional;
        if (part->kind != PART_LOOP)
            continue;
        SharedLoop shared = {part,
                             .is_vectorised = !why_not_vectorised(part->loop->iteration, true)};
        find_pairs(&shared);
        const bool keeps_order =
            shared.is_unchecked && part->loop->iteration->accesses.dependences.depends_on_overlap;
        shared.is_vectorised &= !keeps_order;
        if (may_stage && !keeps_order)
            shared.window = plan_lane_window(part, backend);
        PUSH(all->loops, shared);
    }
    LaneWindows windows = {0};
    EACH(shared, all->loops)
        PUSH(windows, &shared->window);
    choose_held_arrays(windows);
    all->tries_fitted = may_fit(kernel, all);
    find_rows_to_prefetch(all, kernel);
    return all;
}

/* Whether just one row is held in registers. A row twice as long then still fits. */
static bool holds_one_row(const SharedLoops *all)
{
    int slots = 0;
    EACH(shared, all->loops)
        EACH(held, shared->window.held)
            slots |= 1 << held->slot;
    return slots == 1;
}

/* More lanes use the cache lines of a short row better, but each reduction costs every lane. */
static int fewest_lanes(const Variant *variant)
{
    int reductions = 0;
    EACH(shared, variant->shared_loops->loops)
        reductions += shared->part->loop->accumulators.count > 0;
    return (variant->vector > 1 ? 2 : 4) * (reductions > 1 ? 1 : 2);
}

static void allow_for_window(Variant *variant, const Window *window)
{
    if (window->shape.vector > variant->vector)
        variant->vector = window->shape.vector;
    EACH(copied, window->arrays)
        if (copied->true_part.count)
            variant->flags |= KGEN_VARIANT_FAR_ORIGIN;
}

/* The wrapper for when the compiler leaves a window in memory. Without it, a launch would fall back
 * to one thread for each row. */
static Variant without_windows(Variant variant)
{
    variant.suffix = "_unstaged";
    variant.flags &= ~(unsigned)(KGEN_VARIANT_FAR_ORIGIN | KGEN_VARIANT_DOUBLE_BATCH);
    variant.vector = 1;
    variant.items = PLAIN_ITERATIONS;
    variant.lanes = fewest_lanes(&variant);
    return variant;
}

static void add_gpu_variants(Plan *plan, Variant variant, Request request)
{
    EACH(shared, variant.shared_loops->loops)
        if (shared->window.window)
            allow_for_window(&variant, shared->window.window);
    variant.walker = WALK_LANES;
    variant.lanes = fewest_lanes(&variant);
    variant.flags |= KGEN_VARIANT_LANE_LOOPS;
    variant.items = variant.vector > 1 ? variant.vector * KGEN_LANE_BATCH : PLAIN_ITERATIONS;
    variant.block[0] = request.lanes;
    variant.block[1] = variant.block[2] = 0;
    const int stated = request.block[0] * request.block[1] * request.block[2];
    const size_t first = plan->variants.count;
    if (request.lanes <= NARROWEST_WARP) {
        variant.suffix = "_lanes";
        variant.max_threads = stated ? stated : WARP_BLOCK;
        PUSH(plan->variants, variant);
    }
    if (request.lanes ? request.lanes > NARROWEST_WARP
                      : !stated && plan->kernel->accesses.lane_iterations.count) {
        variant.suffix = "_block";
        variant.flags |= KGEN_VARIANT_BLOCK_OF_LANES;
        if (variant.shared_loops->tries_fitted && holds_one_row(variant.shared_loops))
            variant.flags |= KGEN_VARIANT_DOUBLE_BATCH;
        variant.max_threads = request.lanes ? request.lanes : KGEN_BLOCK_LIMIT;
        variant.min_blocks = request.lanes ? request.min_blocks : 0;
        variant.min_warps_per_eu = request.lanes ? request.min_warps_per_eu : 0;
        variant.flags &= request.lanes ? ~0U : ~(unsigned)KGEN_VARIANT_UNBOUNDED;
        PUSH(plan->variants, variant);
    }
    if (variant.flags & KGEN_VARIANT_FAR_ORIGIN) {
        const Variant unstaged = without_windows(plan->variants.items[first]);
        PUSH(plan->variants, unstaged);
    }
    if (!request.lanes && !plan->kernel->accesses.lane_iterations.count)
        PUSH(plan->advice,
             "a launch cannot tell how long the lane loops are; --tune finds the best "
             "number of lanes");
}

void plan_lane_loops(Plan *plan, Variant variant, Request request, const Backend *backend)
{
    const LaneCode *code = lane_code_of(plan->kernel);
    const Reason obstacle =
        plan->kernel->is_distrusted ? plan->kernel->accesses.unknown : code->obstacle;
    if (obstacle.text) {
        PUSH(plan->reasons,
             format("one thread runs its lane loops, because %s", explained(obstacle)));
        return;
    }
    variant.shared_loops = share_loops(plan->kernel, backend);
    variant.lifts_restrict = false;
    /* What a loop cannot check, the launch may. IN_PLACE keeps the pointers from being restrict. */
    const Kernel *kernel = plan->kernel;
    const bool can_compare = !kernel->accesses.unknown.text &&
                             !kernel->accesses.other_memory.text && may_overlap(kernel) &&
                             !arrays_without_bounds(kernel);
    EACH(shared, variant.shared_loops->loops)
        if (shared->is_unchecked && can_compare)
            variant.flags |= KGEN_VARIANT_DISJOINT | KGEN_VARIANT_IN_PLACE;
    if (backend->is_gpu) {
        add_gpu_variants(plan, variant, request);
    } else {
        variant.suffix = "_lanes";
        PUSH(plan->variants, as_host_loop(plan->kernel, variant));
    }
    EACH(shared, variant.shared_loops->loops)
        PUSH(plan->reasons,
             format("%s%s", describe_loop(shared, backend),
                    shared->is_unchecked ? "; it cannot check that its iterations are independent"
                                         : ""));
}

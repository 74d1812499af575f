/* Each launch fits the threads to its range, so a wrapper fixes only their number in a block, and
 * how many calls or windows a thread has in flight. bench/rows measures these choices. */
#include "plan/axes.h"

#include "plan/advice.h"
#include "plan/host_loops.h"
#include "plan/legality.h"
#include "plan/restriction.h"
#include "plan/shapes.h"
#include "plan/traffic.h"

#include <kgen/architectures.h>

enum {
    FEWEST_THREADS = 64, /* whole warps on every device */
    MOST_IN_GROUP = 8,
    MOST_WINDOWS_IN_ROW = 4, /* short rows cannot use more, and would lose occupancy by them */
    CALL_BYTES_IN_FLIGHT = 64,
    /* So many threads have 64 registers each. WINDOW_BYTES of those hold windows and their partial
     * results. */
    RESIDENT_THREADS = 1024,
    WINDOW_BYTES = 192,
    MOST_RESULT_BYTES = 128
};

static int power_of_two_within(int64_t limit)
{
    int power = 1;
    while (2 * (int64_t)power <= limit)
        power *= 2;
    return power;
}

/* Whether the subscript uses the last index, as a sum of each column does. */
static bool keeps_x(const Kernel *kernel)
{
    return first_subscripted(kernel)->subscript->kept & 1;
}

/* The bytes of partial results that a thread keeps for each of its columns. */
static int column_result_bytes(const Kernel *kernel)
{
    size_t bytes = 0;
    EACH(parameter, kernel->parameters)
        bytes += parameter->subscript && keeps_x(kernel) ? parameter->element_size : 0;
    return (int)bytes;
}

/* The calls or windows whose loads start together. */
static int usual_group(const Kernel *kernel, const Window *window)
{
    const int64_t bytes = window ? loaded_bytes(window) : traffic_of(kernel).input_bytes;
    const int budget = window ? WINDOW_BYTES - window->shape.vector * column_result_bytes(kernel)
                              : CALL_BYTES_IN_FLIGHT;
    const int most = window && !keeps_x(kernel) ? MOST_WINDOWS_IN_ROW : MOST_IN_GROUP;
    return why_heavy(kernel) ? 1 : bytes ? kgen_lesser(most, (int)(budget / bytes)) : most;
}

static void add_variant(Plan *plan, Variant variant, int items)
{
    const int usual = usual_group(plan->kernel, variant.window);
    const int group = !items ? usual : variant.window ? kgen_lesser(items, MOST_IN_GROUP) : items;
    variant.items = variant.vector * power_of_two_within(group);
    variant.sweep = plan->kernel->rank > 1 ? variant.items : 1;
    /* Without a bound, ptxas saves registers by making loads wait for the calls before them. Single
     * calls down a column gain more from the occupancy. */
    const bool has_own_bound =
        variant.min_blocks || variant.min_warps_per_eu || (variant.flags & KGEN_VARIANT_UNBOUNDED);
    if (!has_own_bound && group > 1 && group <= usual && (variant.window || !keeps_x(plan->kernel)))
        variant.min_blocks = RESIDENT_THREADS / variant.max_threads;
    PUSH(plan->variants, variant);
}

static const Window *window_for(const Kernel *kernel, const Backend *backend, Reason *obstacle)
{
    int vector = vector_for(kernel, WIDEST_WORD, obstacle);
    while (vector * column_result_bytes(kernel) > MOST_RESULT_BYTES)
        vector /= 2;
    return vector > 1 ? plan_window(kernel, (WindowShape){vector, 1, kernel->rank - 1, false},
                                    backend->window_bytes, obstacle)
                      : NULL;
}

static void add_staged(Plan *plan, Variant variant, int items, const Backend *backend)
{
    Reason obstacle = {0};
    variant.window = window_for(plan->kernel, backend, &obstacle);
    if (!variant.window) {
        if (obstacle.text)
            PUSH(plan->reasons, format("not staged, because %s", explained(obstacle)));
        return;
    }
    variant.suffix = "_staged";
    variant.walker = WALK_STAGED;
    variant.vector = variant.window->shape.vector;
    variant.flags |= KGEN_VARIANT_DISJOINT | KGEN_VARIANT_IN_PLACE;
    variant.lifts_restrict = false;
    add_variant(plan, variant, items);
}

/* Without restrict, a call's loads would wait for the stores of the call before it. */
static void add_restricted(Plan *plan, Variant variant, int items)
{
    const Restriction restriction = restriction_of(plan->kernel, &variant);
    if (!restriction.is_checked || !traffic_of(plan->kernel).stored_arrays)
        return;
    variant.suffix = "_restrict";
    variant.flags = (variant.flags & ~(unsigned)KGEN_VARIANT_WAITS) | KGEN_VARIANT_DISJOINT;
    variant.rebinds_members = restriction.rebinds_members;
    add_variant(plan, variant, items);
}

static const char *describe_axes(const Kernel *kernel)
{
    Strings names[2] = {{0}};
    for (int axis = kernel->rank - 1; axis >= 0; axis--)
        PUSH(names[first_subscripted(kernel)->subscript->kept >> axis & 1],
             index_along(kernel, axis)->name);
    return format("it has one result%s%s",
                  names[1].count ? format(" for each (%s)", join(names[1], ", ")) : "",
                  names[0].count ? format(", combined over (%s)", join(names[0], ", ")) : "");
}

void plan_axes(Plan *plan, Variant variant, int items, const Backend *backend)
{
    const Kernel *kernel = plan->kernel;
    PUSH(plan->reasons, describe_axes(kernel));
    if (!backend->is_gpu) {
        PUSH(plan->variants, as_host_loop(kernel, variant));
        return;
    }
    PUSH(plan->reasons, "each launch chooses how many threads and blocks share a result");
    variant.max_threads = power_of_two_within(
        variant.max_threads > FEWEST_THREADS ? variant.max_threads : FEWEST_THREADS);
    variant.block[0] = variant.max_threads;
    variant.block[1] = variant.block[2] = 1;
    variant.flags |= KGEN_VARIANT_STRIDES | (can_wait(kernel) ? KGEN_VARIANT_WAITS : 0);
    const Variant plain = variant;
    variant.lends_registers = true;
    if (items != 1 && (items || !why_heavy(kernel))) {
        add_staged(plan, variant, items, backend);
        add_restricted(plan, variant, items);
    }
    variant.suffix = "_items";
    add_variant(plan, variant, items);
    PUSH(plan->variants, plain);
    PUSH(plan->reasons, "the plain wrapper runs if the compiler fails to keep the other wrappers' "
                        "accumulators in registers");
}

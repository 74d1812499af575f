/* Checks the tail of a range: its last calls, where it ends inside a warp or a block.
 *
 * Threads past the end of the range return early. If the function shuffles, the other lanes of
 * their warp would then read from lanes that have returned. With 100 indices and warps of 32, the
 * last warp has only 4 real lanes. The kernel's tail table (see <kgen/races.h>) says under which
 * condition a call shuffles, and among how many lanes. A launch is refused only if that condition
 * may hold for a call in an incomplete group of lanes. */
#include "tails.h"

#include "error.h"
#include "fold.h"
#include "formulas.h"

/* Evaluates the tail table for the call `back` indices before the last along `axis`. The other
 * axes' indices are unknown. Only x has a `back` above 0, so all indices that are folded into z are
 * at their last. */
static void evaluate_tail(const kgen_job *job, int axis, uint64_t back, kgen_values *values)
{
    const kgen_race_table *table = &job->kernel->tail->formulas;
    kgen_point point = {{0}};
    for (uint32_t n = 0; n < job->kernel->rank; n++)
        point.at[n] = (int)kgen_min(n, KGEN_FOLDED_AXIS) == axis
                          ? (int64_t)((uint64_t)kgen_last_index(job, n) - back)
                          : KGEN_UNKNOWN;
    point.at[KGEN_MAX_INDICES + KGEN_VALUE_LAST - KGEN_VALUE_ROUND] = kgen_last_index(job, 0);
    kgen_load_arguments(table, job->arguments, values);
    kgen_evaluate(table, &point, values);
}

bool kgen_tail_matters(const kgen_job *job, int axis, uint64_t indices)
{
    const kgen_tail_table *tail = job->kernel->tail;
    kgen_values values;
    for (uint64_t back = 0; tail && back < indices; back++) {
        evaluate_tail(job, axis, back, &values);
        if (values.of[tail->condition])
            return true;
    }
    return !tail;
}

/* The size of the groups of adjacent lanes that shuffle together. Each must be all real, or not at
 * all. */
static uint32_t group_size(const kgen_job *job)
{
    const uint32_t warp = kgen_warp_size(job);
    if (!job->kernel->tail)
        return warp;
    kgen_values values;
    evaluate_tail(job, 0, 0, &values);
    uint32_t size = 1;
    while (size < warp && size <= (uint64_t)values.of[job->kernel->tail->lanes])
        size *= 2;
    return size;
}

/* A block's threads form warps in the order x, y, z. If the last tile along an axis is short, its
 * real threads must end at the end of a group. So must each row or plane that is not the block's
 * last. */
bool kgen_has_whole_warps(const kgen_job *job, const kgen_shape *shape)
{
    const uint32_t group = group_size(job);
    uint64_t inner = 1;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        const uint64_t slots = job->box.extent[axis] % shape->tile[axis];
        const uint64_t lanes = shape->block[axis] / shape->tile[axis];
        const uint64_t real = inner * slots * lanes;
        inner *= shape->block[axis];
        if (!slots || !(real % group || (inner < kgen_volume(shape->block) && inner % group)))
            continue;
        /* With several indices, a divided group may hold calls from anywhere along the axis. */
        if (job->kernel->rank > 1 ? kgen_tail_matters(job, KGEN_MAX_RANK, 1)
                                  : kgen_tail_matters(job, 0, (real % group + lanes - 1) / lanes))
            return false;
    }
    return true;
}

kgen_status kgen_refuse_partial_warps(const kgen_job *job)
{
    const uint32_t *block = job->shape.block;
    return KGEN_FAIL(KGEN_ERROR_SHAPE,
                     "the kernel uses a warp collective, but with blocks of %u x %u x %u threads "
                     "this range ends inside a group of %u lanes, so some lanes would skip the "
                     "call; launch a range that fills those groups, or add active(p) to the pragma",
                     block[0], block[1], block[2], group_size(job));
}

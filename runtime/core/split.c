/* Splits a kernel's range into pieces that each fit one grid, and whose counts fit 31 bits.
 *
 * Each axis is cut into equal steps and a remainder, and the pieces are all combinations of those,
 * with x varying fastest. If a grid may have 65,535 blocks along y and a tile has 4 rows, then
 * 300,000 rows become pieces of 262,140 and 37,860. An extent can be up to 2^64 - 1, so all sums
 * are unsigned. */
#include "split.h"

#include "choose.h"

/* The blocks along an axis for a piece of `count` indices. An empty piece has one. */
static uint32_t tiles_for(const kgen_shape *shape, int axis, uint32_t count)
{
    const uint32_t slots = count + (axis == 0 ? shape->skip : 0);
    return slots ? (uint32_t)kgen_divide_up(slots, shape->tile[axis]) : 1;
}

static uint32_t blocks_for(const kgen_split *split, const kgen_job *job, int axis, uint32_t count)
{
    return (uint32_t)kgen_min(tiles_for(&job->shape, axis, count), split->largest_grid[axis]);
}

/* Steps along x are multiples of this, so that one skip aligns every piece. */
static uint32_t step_granule(const kgen_variant *variant)
{
    if (variant->vector > 1)
        return variant->vector;
    return variant->flags & KGEN_VARIANT_ALIGN_ROWS ? KGEN_ROW_ALIGNMENT : 1;
}

static void cut_axis(kgen_split *split, const kgen_job *job, int axis, uint64_t max_blocks)
{
    const kgen_shape *shape = &job->shape;
    const bool strides = shape->variant->flags & (KGEN_VARIANT_STRIDES | KGEN_VARIANT_HOST_LOOP);

    uint64_t limit = kgen_min(max_blocks, job->device->max_blocks[axis]);
    if (limit * shape->block[axis] > job->device->max_threads_per_axis)
        limit = job->device->max_threads_per_axis / shape->block[axis];

    uint64_t step = INT32_MAX - shape->tile[axis];
    if (!strides)
        step = kgen_min(step, limit * shape->tile[axis]);
    if (axis == 0)
        step -= shape->skip;
    if (step >= job->box.extent[axis])
        step = job->box.extent[axis];
    else if (axis == 0)
        step -= step % step_granule(shape->variant);

    uint64_t blocks = tiles_for(shape, axis, (uint32_t)step);
    if (blocks > limit) {
        /* On an inner axis, use the fewest blocks that need no extra pass; outer axes get the
         * rest. */
        const bool is_inner = (uint32_t)axis + 1 < kgen_box_rank(job);
        blocks = is_inner ? kgen_divide_up(blocks, kgen_divide_up(blocks, limit)) : limit;
    }
    split->step[axis] = (uint32_t)step;
    split->largest_grid[axis] = (uint32_t)blocks;
}

/* The blocks of all pieces together, or INT64_MAX if there are more. */
static int64_t count_blocks(const kgen_split *split, const kgen_job *job)
{
    int64_t all = 1;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        const uint64_t extent = job->box.extent[axis];
        const uint32_t step = split->step[axis];
        int64_t along = split->largest_grid[axis];
        if (extent > step) {
            const uint32_t rest = (uint32_t)(extent % step);
            if (__builtin_mul_overflow(along, extent / step, &along) ||
                __builtin_add_overflow(along, rest ? blocks_for(split, job, axis, rest) : 0,
                                       &along))
                return INT64_MAX;
        }
        if (__builtin_mul_overflow(all, along, &all))
            return INT64_MAX;
    }
    return all;
}

static void place_piece(kgen_split *split, const kgen_job *job)
{
    kgen_piece *piece = &split->piece;
    piece->is_last = true;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        const uint64_t left = job->box.extent[axis] - split->done[axis];
        const uint32_t count = (uint32_t)kgen_min(left, split->step[axis]);
        piece->origin[axis] = (int64_t)((uint64_t)job->box.origin[axis] + split->done[axis]);
        piece->count[axis] = count;
        piece->block[axis] = (uint16_t)job->shape.block[axis];
        piece->is_last &= count == left;
        split->grid[axis] = count == split->step[axis] ? split->largest_grid[axis]
                                                       : blocks_for(split, job, axis, count);
    }
    if (kgen_is_folded(job))
        kgen_fold_piece(job, &split->folded);
}

void kgen_split_first(kgen_split *split, const kgen_job *job, uint64_t max_blocks)
{
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        split->done[axis] = 0;
        if ((uint32_t)axis >= job->kernel->rank) {
            split->step[axis] = split->largest_grid[axis] = 1;
            continue;
        }
        if (axis > 0)
            max_blocks = kgen_divide(max_blocks, split->largest_grid[axis - 1]);
        cut_axis(split, job, axis, max_blocks);
    }
    split->piece.skip = job->shape.skip;
    split->piece.blocks_before = 0;
    split->piece.blocks_in_all = count_blocks(split, job);
    split->piece.scratch = NULL;
    split->piece.is_first = true;
    place_piece(split, job);
}

bool kgen_split_next(kgen_split *split, const kgen_job *job)
{
    if (split->piece.is_last)
        return false;
    split->piece.is_first = false;
    split->piece.blocks_before += (int64_t)split->grid[0] * split->grid[1] * split->grid[2];
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        split->done[axis] += split->piece.count[axis];
        if (split->done[axis] < job->box.extent[axis])
            break;
        split->done[axis] = 0;
    }
    place_piece(split, job);
    return true;
}

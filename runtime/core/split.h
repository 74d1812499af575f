/* Cutting a kernel's range into pieces that each fit one grid. These functions are pure. */
#ifndef KGEN_CORE_SPLIT_H
#define KGEN_CORE_SPLIT_H

#include "fold.h"

#pragma GCC visibility push(hidden)

typedef struct kgen_split {
    union {
        kgen_piece piece;
        kgen_folded_piece folded;
    };
    uint32_t grid[KGEN_MAX_RANK];         /* of this piece; no later piece has a larger one */
    uint32_t largest_grid[KGEN_MAX_RANK]; /* in any piece */
    uint32_t step[KGEN_MAX_RANK];         /* indices in every piece but an axis's last */
    uint64_t done[KGEN_MAX_RANK];         /* indices before this piece */
} kgen_split;

/* The fast path: makes the whole range, which is not empty, one piece with a block for each tile.
 * Returns false if the range may be too long for that, or is folded. */
static inline bool kgen_split_whole(const kgen_job *job, kgen_piece *piece,
                                    uint32_t grid[KGEN_MAX_RANK])
{
    enum { MAX_EXTENT = 1 << 30 };
    if (kgen_is_folded(job))
        return false;
    const kgen_shape *shape = &job->shape;
    *piece = (kgen_piece){.count = {1, 1, 1}, .skip = shape->skip, .is_first = 1, .is_last = 1};
    grid[1] = grid[2] = 1;
    int64_t blocks = 1;
    uint32_t skip = shape->skip;
    uint32_t axis = 0;
    do {
        const uint64_t extent = job->box.extent[axis];
        const uint64_t tiles = kgen_divide(extent + skip - 1, shape->tile[axis]) + 1;
        if (extent > MAX_EXTENT || tiles > job->device->max_blocks[axis] ||
            tiles * shape->block[axis] > job->device->max_threads_per_axis ||
            __builtin_mul_overflow(blocks, (int64_t)tiles, &blocks))
            return false;
        piece->origin[axis] = job->box.origin[axis];
        piece->count[axis] = (uint32_t)extent;
        piece->block[axis] = (uint16_t)shape->block[axis];
        grid[axis] = (uint32_t)tiles;
        skip = 0;
    } while (++axis < job->kernel->rank);
    piece->blocks_in_all = blocks;
    return true;
}

/* Starts at the first piece. No grid will have more than max_blocks blocks in all. */
void kgen_split_first(kgen_split *split, const kgen_job *job, uint64_t max_blocks);

/* Moves on; false after the last piece. */
bool kgen_split_next(kgen_split *split, const kgen_job *job);

#pragma GCC visibility pop

#endif

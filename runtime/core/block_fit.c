/* Picks the block shape for a kernel whose pragma gives none.
 *
 * A large range gets rows of 64 threads, which is enough for coalesced accesses. The rows are
 * stacked along y, so that neighbours share the cache: 256 threads become 64 x 4. If an axis is too
 * short for its share of the threads, the other axes get them. So a thin face of a box fills its
 * blocks, whichever axis is the thin one. */
#include "choose.h"

#include <kgen/architectures.h>
#include <string.h>

enum {
    ROW_THREADS = 64,
    MIN_THREADS = 64 /* whole warps on every device */
};

static int greater(int a, int b)
{
    return a > b ? a : b;
}

/* The usual sizes are powers of two, and are handled as their logarithms. */
void kgen_fit_block(const uint64_t slots[KGEN_MAX_RANK], uint32_t max_threads, uint32_t lanes,
                    uint32_t block[KGEN_MAX_RANK])
{
    const int all = kgen_log_floor(max_threads);
    const int member = kgen_log_floor(lanes);
    const int useful_x = kgen_lesser(kgen_log_ceiling(slots[0]) + member, all);
    const int useful_z =
        kgen_lesser(kgen_log_ceiling(slots[2]), kgen_log_floor(KGEN_BLOCK_Z_LIMIT));

    const int row = kgen_lesser(useful_x, greater(kgen_log_floor(ROW_THREADS), member));
    const int y = kgen_lesser(kgen_log_ceiling(slots[1]), all - row);
    const int z = kgen_lesser(useful_z, all - row - y);
    const int x = kgen_lesser(greater(useful_x, kgen_log_floor(MIN_THREADS) - y - z), all - y - z);

    block[0] = 1U << x;
    block[1] = 1U << y;
    block[2] = 1U << z;
}

/* The fraction of the launched threads that have work. The unused lanes of a block's last warp
 * count as idle. */
static double fullness(const uint64_t slots[KGEN_MAX_RANK], const uint32_t block[KGEN_MAX_RANK],
                       uint32_t warp)
{
    double share = 1 / (double)(kgen_divide_up(kgen_volume(block), warp) * warp);
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        share *= (double)slots[axis] / (double)kgen_divide_up(slots[axis], block[axis]);
    return share;
}

/* The fewest threads that cover the slots in as many blocks as `most` would. */
static uint32_t even_share(uint64_t slots, uint64_t most)
{
    return (uint32_t)kgen_divide_up(slots, kgen_divide_up(slots, most));
}

/* Planes of 3 x 3 fill 9/16 of a block of 4 x 4 x 16, and all of one of 3 x 3 x 28. */
void kgen_fit_short_rows(const uint64_t slots[KGEN_MAX_RANK], uint32_t max_threads, uint32_t warp,
                         uint32_t block[KGEN_MAX_RANK])
{
    const double full_enough = 0.9;
    if (!slots[0] || !slots[1] || !slots[2] || slots[0] > max_threads)
        return;
    uint32_t rows[KGEN_MAX_RANK] = {(uint32_t)slots[0]};
    rows[1] = even_share(slots[1], max_threads / rows[0]);
    rows[2] = even_share(slots[2], kgen_min(max_threads / rows[0] / rows[1], KGEN_BLOCK_Z_LIMIT));
    const double usual = fullness(slots, block, warp);
    if (usual < full_enough && fullness(slots, rows, warp) > usual)
        memcpy(block, rows, sizeof rows);
}

/* Scans of a whole array: first the easy way, and then by hand. */
#include "scan.h"

/* kgen calls each function twice for an index. The first call has `is_final` false, and shows what
 * the index adds. In the second, `is_final` is true, and the sum is that of all earlier indices. */

#pragma kgen kernel scan(+: sum) final(is_final)
void running_sum(long i, bool is_final, const unsigned *values, unsigned *sums, unsigned *sum)
{
    *sum += values[i];
    if (is_final)
        sums[i] = *sum;
}

/* A compaction: the running count is the place of the next element. */
#pragma kgen kernel scan(+: count) final(is_final)
void keep_odd(long i, bool is_final, const unsigned *values, unsigned *kept, long *count)
{
    if (values[i] % 2 && is_final)
        kept[*count] = values[i];
    *count += values[i] % 2;
}

/* By hand, with the device header, an inclusive scan is two kernels: total each tile, then scan
 * each tile onwards from the totals before it. Where `heads` is not null, a nonzero head restarts
 * the sum: a segmented scan.
 *
 * Global memory wants neighbouring threads on neighbouring elements, and the scan wants each thread
 * to hold 8 in a row, so tiles pass through shared memory on the way in and out. */

/* A run of consecutive elements: its sum since its last head, and whether it has a head. */
struct Run {
    unsigned sum, has_head;
};

__device__ Run operator+(Run before, Run after)
{
    return {after.has_head ? after.sum : before.sum + after.sum, before.has_head | after.has_head};
}

/* Without the offset, threads that are 8 elements apart would share 4 of the 32 banks. */
__device__ unsigned &staged(unsigned at)
{
    __shared__ unsigned tile[SCAN_TILE + KGEN_CONFLICT_FREE_OFFSET(SCAN_TILE)];
    return tile[at + KGEN_CONFLICT_FREE_OFFSET(at)];
}

using Items = unsigned[SCAN_ITEMS];

/* Past the end of the array, and with no array, items are 0. */
template <class T> __device__ void load(int64_t n, const T *array, Items &items)
{
    if (!array)
        return;
    const int64_t first = int64_t(blockIdx.x) * SCAN_TILE;
    for (unsigned item = 0; item < SCAN_ITEMS; item++) {
        const unsigned at = item * SCAN_THREADS + threadIdx.x;
        staged(at) = first + at < n ? array[first + at] : 0;
    }
    __syncthreads();
    for (unsigned item = 0; item < SCAN_ITEMS; item++)
        items[item] = staged(threadIdx.x * SCAN_ITEMS + item);
    __syncthreads();
}

__device__ void store(int64_t n, unsigned *array, const Items &items)
{
    const int64_t first = int64_t(blockIdx.x) * SCAN_TILE;
    for (unsigned item = 0; item < SCAN_ITEMS; item++)
        staged(threadIdx.x * SCAN_ITEMS + item) = items[item];
    __syncthreads();
    for (unsigned item = 0; item < SCAN_ITEMS; item++) {
        const unsigned at = item * SCAN_THREADS + threadIdx.x;
        if (first + at < n)
            array[first + at] = staged(at);
    }
}

/* Scans the thread's items in place. Returns the run from `carry` up to the thread's last item. */
__device__ Run scan_tile(int64_t n, const unsigned *values, const unsigned char *heads,
                         unsigned carry, Items &items)
{
    Items item_heads = {};
    load(n, values, items);
    load(n, heads, item_heads);

    Run own = {};
    for (unsigned item = 0; item < SCAN_ITEMS; item++)
        own = own + Run{items[item], item_heads[item]};
    Run run = Run{carry, 0} + kgen_block_scan(own);
    for (unsigned item = 0; item < SCAN_ITEMS; item++) {
        run = run + Run{items[item], item_heads[item]};
        items[item] = run.sum;
    }
    return run;
}

#pragma kgen team block(SCAN_THREADS)
__device__ void total_tiles(int64_t n, const unsigned *values, const unsigned char *heads,
                            unsigned *totals, unsigned char *tile_heads)
{
    Items items = {};
    const Run run = scan_tile(n, values, heads, 0, items);
    if (threadIdx.x == SCAN_THREADS - 1) {
        totals[blockIdx.x] = run.sum;
        tile_heads[blockIdx.x] = run.has_head != 0;
    }
}

/* `totals` has been scanned by now. */
#pragma kgen team block(SCAN_THREADS)
__device__ void scan_tiles(int64_t n, const unsigned *values, const unsigned char *heads,
                           const unsigned *totals, unsigned *sums)
{
    Items items = {};
    scan_tile(n, values, heads, blockIdx.x > 0 ? totals[blockIdx.x - 1] : 0, items);
    store(n, sums, items);
}

/* The wrapper of a kernel with lane loops. for_each_with_lanes() maps each row of a block's threads
 * to an index, and with_lanes() calls the function's copy with the lanes of that row. */
#ifndef KGEN_WRAPPER_MEMBERS_H
#define KGEN_WRAPPER_MEMBERS_H

#include <kgen/wrapper/lanes.h>

namespace kgen
{

/* Calls the function with its lanes. Most rows are aligned and fit one batch of windows, and code
 * that knows this is much shorter: a compiler can even reuse what an earlier loop has computed. So
 * the first call assumes it, and returns at a loop where it does not hold, if nothing has been
 * stored yet. The function is then called again, with a smaller batch or with no assumption. */
template <bool IsBlock, unsigned Count, bool InStep, int TriedBatch, class Call>
KGEN_DEVICE_INLINE void with_lanes(Call call)
{
    if constexpr (TriedBatch >= KGEN_LANE_BATCH) {
        lanes<IsBlock, Count, InStep, TriedBatch> trial(true);
        call(trial);
        if (trial.has_given_up)
            with_lanes<IsBlock, Count, InStep, TriedBatch / 2>(call);
    } else {
        lanes<IsBlock, Count, InStep, KGEN_LANE_BATCH> general(false);
        call(general);
    }
}

template <bool IsBlock, unsigned Count, bool InStep, class Call>
KGEN_DEVICE_INLINE void with_unstaged_lanes(Call call)
{
    lanes<IsBlock, Count, InStep, KGEN_LANE_BATCH, false> unstaged(false);
    call(unstaged);
}

/* A block is a row of lanes for each of its indices, which are adjacent along x. */
template <class Indices, bool IsBlock, class Body, class Results = results<>>
KGEN_DEVICE_INLINE void for_each_with_lanes(const kgen_piece &piece, Body body,
                                            Results results = Results())
{
    const offsets first = {
        {IsBlock ? blockIdx.x : blockIdx.x * blockDim.y + threadIdx.y, blockIdx.y, blockIdx.z}};
    const place at = {true, {int(threadIdx.x), 0, 0, 0, 0, 0, 0}};
    typename Results::totals totals;
    if (first.along[0] < piece.count[0])
        kgen::call(Indices(), body, totals, at, piece, first, offsets());
    finish_reductions<tiling<Indices, 0, 0, 0, 1, 1>>(piece, totals, results);
}

struct loaded_row {
    const unsigned char *start;
    int64_t bytes;
};

/* The lanes load nothing while they compute, and a multiprocessor holds too few of them to hide
 * that gap. So each block asks the L2 cache for the rows of a block that starts soon. A quarter of
 * the blocks that the device holds is far enough ahead. Any further, and long rows push each other
 * out of the cache. */
template <class Indices, class RowAt>
KGEN_DEVICE_INLINE void prefetch_rows([[maybe_unused]] const kgen_piece &piece,
                                      [[maybe_unused]] RowAt row_at)
{
#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
    constexpr int64_t most_bytes = 128 << 10;
    /* With so few lanes, a block has enough loads in flight. */
    if (threadIdx.x || threadIdx.y || blockDim.x <= 2)
        return;
    unsigned multiprocessors;
    asm("mov.u32 %0, %%nsmid;" : "=r"(multiprocessors));
    const unsigned ahead =
        multiprocessors * (KGEN_BLOCK_LIMIT / 4) >> (31 - __clz(int(blockDim.x * blockDim.y)));
    const unsigned next = (blockIdx.x + ahead) * blockDim.y, last = next + blockDim.y - 1;
    if (last >= piece.count[0])
        return;
    const loaded_row first = row_at(point_at<Indices>(piece, {{next, blockIdx.y, blockIdx.z}}));
    const int64_t bytes = row_at(point_at<Indices>(piece, {{last, blockIdx.y, blockIdx.z}})).start -
                          first.start + first.bytes;
    if (bytes >= 32 && bytes <= most_bytes && bytes <= 2 * first.bytes * blockDim.y)
        asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(
                         (__cvta_generic_to_global(first.start) + 15) / 16 * 16),
                     "r"(unsigned(bytes - 15) / 16 * 16));
#endif
}

} // namespace kgen

#endif

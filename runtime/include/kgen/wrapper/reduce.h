/* The end of a reduction on a grid, in the same launch: each block leaves its totals in scratch,
 * and whichever finishes last adds them up. It adds them in the order of the blocks, not of their
 * arrival, so the result has the same bits every time. */
#ifndef KGEN_WRAPPER_REDUCE_H
#define KGEN_WRAPPER_REDUCE_H

#include <kgen/wrapper/totals.h>

namespace kgen
{

/* Totals travel a slice at a time, so that any type fits in shared memory, and so that a large one
 * is not copied by code as long as itself. */
template <class Totals, size_t MostBytes = 128> struct slicing {
    static constexpr size_t bytes = sizeof(Totals) < MostBytes ? sizeof(Totals) : MostBytes;
    struct slice {
        uint32_t words[(bytes + 3) / 4];
    };

    /* Calls visit(offset, size). Small totals get constant offsets, and so stay in registers. */
    template <class Visit> static __device__ __forceinline__ void for_each(Visit visit)
    {
        if constexpr (bytes < sizeof(Totals) && sizeof(Totals) <= 128) {
            KGEN_UNROLL
            for (size_t n = 0; n < sizeof(Totals) / bytes; n++)
                visit(n * bytes, bytes);
        } else {
            KGEN_DO_NOT_UNROLL
            for (size_t done = 0; done + bytes <= sizeof(Totals); done += bytes)
                visit(done, bytes);
        }
        if constexpr (sizeof(Totals) % bytes != 0)
            visit(sizeof(Totals) / bytes * bytes, sizeof(Totals) % bytes);
    }
};

/* Leaves the totals of the warp's first `present` lanes in its lane 0. */
template <class Totals> KGEN_DEVICE_INLINE void merge_warp(Totals &totals, int present)
{
    const int lane = device::lane_in_warp();
    Totals other;
    for (int distance = KGEN_WARP_SIZE / 2; distance > 0; distance /= 2) {
        slicing<Totals>::for_each([&](size_t offset, size_t size) {
            typename slicing<Totals>::slice part = {};
            __builtin_memcpy(&part, reinterpret_cast<char *>(&totals) + offset, size);
            part = kgen_shfl_down(part, distance);
            __builtin_memcpy(reinterpret_cast<char *>(&other) + offset, &part, size);
        });
        if (lane < distance && lane + distance < present)
            totals.merge(other);
    }
}

/* Hands warp w's totals to thread w. */
template <class Totals> KGEN_DEVICE_INLINE void gather_warps(Totals &totals, int warps)
{
    __shared__ typename slicing<Totals>::slice slices[KGEN_BLOCK_LIMIT / KGEN_WARP_SIZE];
    char *own = reinterpret_cast<char *>(&totals);
    slicing<Totals>::for_each([&](size_t offset, size_t size) {
        __syncthreads();
        if (device::lane_in_warp() == 0)
            __builtin_memcpy(&slices[device::warp_in_block()], own + offset, size);
        __syncthreads();
        if (device::thread_in_block() < warps)
            __builtin_memcpy(own + offset, &slices[device::thread_in_block()], size);
    });
}

/* Leaves the block's totals in its thread 0. */
template <class Totals> KGEN_DEVICE_INLINE void merge_block(Totals &totals)
{
    const int threads = device::threads_in_block();
    merge_warp(totals, threads - device::warp_in_block() * KGEN_WARP_SIZE);
    if (threads <= KGEN_WARP_SIZE)
        return;
    const int warps = (threads + KGEN_WARP_SIZE - 1) / KGEN_WARP_SIZE;
    gather_warps(totals, warps);
    if (device::warp_in_block() == 0)
        merge_warp(totals, warps);
}

/* ptxas 13.0 assumes that a warp has converged again after its lanes have recursed to different
 * depths, and drops every __syncwarp. But the warp may not have, and its shuffles then give zeros.
 * After a loop that polls memory, ptxas makes no such assumption. The words that this loop reads
 * are always zero, so it ends at once. */
KGEN_DEVICE_INLINE void rejoin_warp([[maybe_unused]] const kgen_piece &piece)
{
#if defined(KGEN_ON_NVIDIA)
    while (static_cast<volatile unsigned *>(piece.scratch)[1 + threadIdx.x % 2]) {
    }
    __syncwarp();
#endif
}

/* Merges all threads' totals and stores the results. Every thread of every block calls this once.
 * A wrapper that strides needs no rejoin_warp(), because its function is known not to recurse. */
template <class Tiling, class Results>
KGEN_DEVICE_INLINE void finish_reductions(const kgen_piece &piece, typename Results::totals &totals,
                                          const Results &results)
{
    if constexpr (Results::are_wanted) {
        using Totals = typename Results::totals;
        auto *arrivals = static_cast<unsigned *>(piece.scratch);
        auto *earlier_pieces =
            reinterpret_cast<Totals *>(static_cast<char *>(piece.scratch) + KGEN_SCRATCH_HEADER);
        Totals *of_blocks = earlier_pieces + 1;
        const unsigned blocks = gridDim.x * gridDim.y * gridDim.z;
        const bool leads = device::thread_in_block() == 0;

        if constexpr (!Tiling::strides)
            rejoin_warp(piece);
        merge_block(totals);
        if (blocks > 1) {
            /* Not __syncthreads_or, which ROCm 5.2 cannot compile at -O0. */
            __shared__ bool is_last;
            if (leads) {
                of_blocks[blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z)] = totals;
                __threadfence();
                /* The last arrival wraps the count back to zero, ready for the next launch. */
                is_last = atomicInc(arrivals, blocks - 1) == blocks - 1;
                __threadfence();
            }
            __syncthreads();
            if (!is_last)
                return;
            totals = Totals();
            for (auto block = unsigned(device::thread_in_block()); block < blocks;
                 block += unsigned(device::threads_in_block()))
                totals.merge(of_blocks[block]);
            merge_block(totals);
        }
        if (!leads)
            return;
        if (!piece.is_first)
            totals.merge(*earlier_pieces);
        if (piece.is_last)
            results.store(totals);
        else
            *earlier_pieces = totals;
    }
}

} // namespace kgen

#endif

/* The four ways to run a loop: through kgen or by hand with one index per thread, each without and
 * with restrict. */
#ifndef KGEN_BENCH_LOOPS_CONTENDERS_H
#define KGEN_BENCH_LOOPS_CONTENDERS_H

#include "list.h"
#include "on_gpu.h"

/* The grid has a block for each plane, so k needs no guard. */
template <auto Body, int Rank, class... Arguments>
__device__ __forceinline__ void call_if_inside(const Box &box, Arguments... arguments)
{
    const int x = int(blockIdx.x * blockDim.x + threadIdx.x);
    const int y = Rank > 1 ? int(blockIdx.y * blockDim.y + threadIdx.y) : 0;
    if (x >= box.count[0] || (Rank > 1 && y >= box.count[1]))
        return;
    const int i = box.begin[0] + x, j = box.begin[1] + y, k = box.begin[2] + int(blockIdx.z);
    if constexpr (Rank == 1)
        Body(i, box.pitch, arguments...);
    else if constexpr (Rank == 2)
        Body(j, i, box.pitch, arguments...);
    else
        Body(k, j, i, box.pitch, arguments...);
}

template <auto Body, int Rank, class T>
__global__ void __launch_bounds__(bench::block_threads)
    plain_kernel(Box box, T s, T *a, const T *c, const T *d, const T *e, const T *f)
{
    call_if_inside<Body, Rank>(box, s, a, c, d, e, f);
}

template <auto Body, int Rank, class T>
__global__ void __launch_bounds__(bench::block_threads)
    restrict_kernel(Box box, T s, T *__restrict__ a, const T *__restrict__ c,
                    const T *__restrict__ d, const T *__restrict__ e, const T *__restrict__ f)
{
    call_if_inside<Body, Rank>(box, s, a, c, d, e, f);
}

template <auto Body, int Rank, bool IsRestrict, class T> void launch_by_hand(const Job<T> &job)
{
    const dim3 block = Rank == 1 ? dim3(bench::block_threads) : dim3(64, bench::block_threads / 64);
    const dim3 grid(bench::blocks_for(job.box.count[0], block.x),
                    bench::blocks_for(job.box.count[1], block.y), job.box.count[2]);
    const auto kernel = IsRestrict ? restrict_kernel<Body, Rank, T> : plain_kernel<Body, Rank, T>;
    kernel<<<grid, block, 0, cudaStream_t(job.stream)>>>(job.box, job.s, job.a, job.c, job.d, job.e,
                                                         job.f);
}

enum Way { with_kgen, by_hand_plain, with_kgen_restrict, by_hand_restrict, way_count };

// clang-format off
#define WAYS(T, suffix, name, rank) \
    launch_with_kgen<name##_##suffix##_launch, rank, T>, \
    launch_by_hand<name<T>, rank, false, T>, \
    launch_with_kgen<restricted_##name##_##suffix##_launch, rank, T>, \
    launch_by_hand<name<T>, rank, true, T>
// clang-format on

#endif

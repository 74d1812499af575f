/* The four ways to run a loop: through kgen or by hand with one index per thread, each without and
 * with restrict. */
#ifndef KGEN_BENCH_LOOPS_CONTENDERS_H
#define KGEN_BENCH_LOOPS_CONTENDERS_H

#include "boxes.h"
#include "on_gpu.h"

/* What a loop is called with, besides its indices. */
template <class T> struct Job {
    kgen_stream stream;
    Box box;
    T s;
    T *a;
    const T *c, *d, *e, *f;
};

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

template <auto Launcher, int Rank, class T> void launch_with_kgen(const Job<T> &job)
{
    const auto range = [&](int axis) {
        return kgen_span(job.box.begin[axis], job.box.begin[axis] + job.box.count[axis]);
    };
    const auto launch = [&](auto... ranges) {
        bench::require(Launcher(job.stream, ranges..., job.box.pitch, job.s, job.a, job.c, job.d,
                                job.e, job.f));
    };
    if constexpr (Rank == 1)
        launch(range(0));
    else if constexpr (Rank == 2)
        launch(range(1), range(0));
    else
        launch(range(2), range(1), range(0));
}

enum Way { with_kgen, by_hand_plain, with_kgen_restrict, by_hand_restrict, way_count };

template <class T> struct Loop {
    std::string name;
    int rank;
    int components; /* the adjacent elements that an index owns */
    int moved;      /* elements loaded and stored for each index, counting shared ones once */
    void (*ways[way_count])(const Job<T> &);
};

/* The Loop for a function of kernels.cu, in type T, whose instances end in `suffix`. */
// clang-format off
#define LOOP(T, suffix, name, rank, components, moved) \
    Loop<T>{#name, rank, components, moved, \
            {launch_with_kgen<name##_##suffix##_launch, rank, T>, \
             launch_by_hand<name<T>, rank, false, T>, \
             launch_with_kgen<restricted_##name##_##suffix##_launch, rank, T>, \
             launch_by_hand<name<T>, rank, true, T>}}
// clang-format on

#endif

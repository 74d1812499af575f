/* The work that kgen_block_sum and cub::BlockReduce are timed in. `Sum` is one or the other. */
#ifndef KGEN_BENCH_SUM_BODIES_H
#define KGEN_BENCH_SUM_BODIES_H

#include <kgen/device.h>

constexpr unsigned threads = 256, items = 4, rounds = 200;

template <class T> constexpr T share = T(1e-5);
template <> inline constexpr unsigned share<unsigned> = 3;

struct WithKgen {
    template <class T> static __device__ T for_first(T value) { return kgen_block_sum(value); }
    template <class T> static __device__ T for_all(T value) { return kgen_block_sum(value); }
};

template <class Sum, class T> __device__ void sum_row(const T *values, T *sums)
{
    T own = 0;
    for (unsigned item = 0; item < items; item++)
        own += values[(blockIdx.x * items + item) * threads + threadIdx.x];
    own = Sum::for_first(own);
    if (threadIdx.x == 0)
        sums[blockIdx.x] = own;
}

/* Repeatedly subtracts a fraction of the block's sum from every element. */
template <class Sum, class T> __device__ void relax(const T *values, T *relaxed)
{
    T own = values[blockIdx.x * threads + threadIdx.x];
    for (unsigned round = 0; round < rounds; round++)
        own -= Sum::for_all(own) * share<T>;
    relaxed[blockIdx.x * threads + threadIdx.x] = own;
}

#endif

/* The kernels that use kgen_block_sum. */
#include "sum_bodies.h"

#pragma kgen team block(threads) instance(rows_f32: float) instance(rows_u32: unsigned)
template <class T> __device__ void rows(const T *values, T *sums)
{
    sum_row<WithKgen>(values, sums);
}

#pragma kgen team block(threads) instance(loop_f32: float) instance(loop_f64: double)              \
    instance(loop_u32: unsigned)
template <class T> __device__ void loop(const T *values, T *relaxed)
{
    relax<WithKgen>(values, relaxed);
}

/* This one learns the block's shape only as it runs, which CUB cannot do. */
#pragma kgen team max_threads(threads)
__device__ void loop_any_shape(const float *values, float *relaxed)
{
    relax<WithKgen>(values, relaxed);
}

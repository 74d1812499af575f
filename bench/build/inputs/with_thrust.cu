/* A kernel among host code that uses Thrust, beside an unrelated test of the architecture. */
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

__device__ bool has_independent_threads()
{
#if __CUDA_ARCH__ >= 700
    return true;
#else
    return false;
#endif
}

#pragma kgen kernel
__device__ void scale(int i, float a, float *y)
{
    y[i] *= a;
}

float sum_of_ones(int n)
{
    const thrust::device_vector<float> ones(n, 1);
    return thrust::reduce(ones.begin(), ones.end());
}

// NOLINTFILE: branches that differ, but are right for parallel calls on every backend.
#include <assert.h>
#include <math.h>
#include <stdio.h>

#ifdef __CUDA_ARCH__
#define REQUIRE(test) ((test) ? 0 : printf("thread %d: %s\n", threadIdx.x, #test))
#else
#define REQUIRE(test) assert(test)
#endif
#pragma kgen kernel
__device__ void reports(int i, const float *x, float *y)
{
    REQUIRE(x[i] >= 0);
#ifdef __CUDA_ARCH__
    assert(blockIdx.y == 0);
    if (x[i] > 1)
        printf("block %d: atom.x is too large\n", blockIdx.x);
#endif
    y[i] = x[i];
}

#ifdef __HIP_PLATFORM_AMD__
#define UNIFORM(value) __builtin_amdgcn_readfirstlane(value)
#else
#define UNIFORM(value) (value)
#endif
#pragma kgen team block(64)
__global__ void other_vendor(const int *x, int *y)
{
#ifdef __HIP_PLATFORM_AMD__
    y[threadIdx.x] = __shfl_xor(x[threadIdx.x], 1);
#else
    y[threadIdx.x] = x[threadIdx.x ^ 1];
#endif
    y[threadIdx.x] += UNIFORM(x[0]);
}

#pragma kgen team block(64)
__global__ void older_gpu(const int *x, int *y)
{
#if __CUDA_ARCH__ >= 300
    y[threadIdx.x] = __shfl_xor_sync(~0u, x[threadIdx.x], 1);
#else
    y[threadIdx.x] = x[threadIdx.x ^ 1];
#endif
}

#pragma kgen team block(32)
__global__ void through_memory(int *y)
{
    const int me = threadIdx.x;
#ifdef __CUDA_ARCH__
    y[me] = __shfl_xor_sync(~0u, y[me], 1);
#else
    __shared__ volatile int lanes[32];
    lanes[me] = y[me];
    y[me] = lanes[me ^ 1];
#endif
}

__host__ __device__ inline float &element(float *array, int i)
{
    return array[i];
}
#pragma kgen kernel
__device__ void by_reference(int i, float *y)
{
#ifdef __CUDA_ARCH__
    y[i] = __expf(y[i]);
#else
    element(y, i) = expf(y[i]);
#endif
}

#pragma kgen kernel
__device__ void in_initialiser(int i, float *y)
{
#ifdef __CUDA_ARCH__
    y[i] = __expf(y[i]);
#else
    const float result = y[i] = expf(y[i]);
    (void)result;
#endif
}

#pragma kgen kernel
__device__ void by_library(int i, const float *x, int *exponents)
{
#ifdef __CUDA_ARCH__
    exponents[i] = ilogbf(x[i]) + 1;
#else
    const float fraction = frexpf(x[i], exponents + i);
    (void)fraction;
#endif
}

// NOLINTFILE: these look like the kernels of macros_platforms_valid.cu, but expect a single thread.
#include <math.h>
#include <stdio.h>

#pragma kgen team block(32)
__global__ void host_stub(int *y)
{
    int value = y[threadIdx.x];
#if __CUDA_ARCH__ >= 300
    value = __shfl_sync(~0u, value, 0); // error: 'host_stub'.*__shfl_sync
#else
    value = value + 0;
#endif
    y[threadIdx.x] = value;
}

#ifdef __HIP_PLATFORM_AMD__
#define ADD_NEXT(value) value += __shfl_down(value, 1) // error: 'empty_fallback'.*__shfl_down
#else
#define ADD_NEXT(value) (void)value
#endif
#pragma kgen team block(32)
__global__ void empty_fallback(int *y)
{
    ADD_NEXT(y[threadIdx.x]);
}

#pragma kgen team block(32)
__global__ void also_atomic(int *y)
{
#ifdef __HIP_PLATFORM_AMD__
    const int first = __shfl(y[1], 0);
    atomicAdd(y, first); // error: 'also_atomic'.*atomicAdd
#else
    y[0] += y[1];
#endif
}

#pragma kgen team block(32)
__global__ void after_report(int *y)
{
    int me = 0;
#ifdef __CUDA_ARCH__
    printf("%d\n", blockIdx.x);
    me = threadIdx.x; // error: 'after_report'.*threadIdx
#endif
    y[me] = 1;
}

#pragma kgen kernel
__device__ void only_declares(int i, float *y)
{
    int exponent;
    const float root = sqrtf(y[i]), fraction = frexpf(root, &exponent);
#ifdef __CUDA_ARCH__
    y[i] = fraction; // error: 'only_declares' would lose all its work
#endif
}

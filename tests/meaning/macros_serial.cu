// NOLINTFILE: the cpu backend takes the host's branches, which here expect a single thread.
// clang-format off
__host__ __device__ void add(int *to, int value)
{
#ifdef __CUDA_ARCH__
    atomicAdd(to, value); // error: 'in_helper' would lose its use of 'atomicAdd'.*KGEN_CPU
#else
    *to += value;
#endif
}
#pragma kgen kernel
__device__ void in_helper(int i, const int *bin, int *count) { add(count + bin[i], 1); }

#if defined(__CUDACC__) || defined(__HIPCC__)
#define ON_GPU 1
#else
#define ON_GPU 0
#endif
#if ON_GPU
#define RAISE(x, v) atomicMax(&(x), v) // error: 'in_macro' would lose its use of 'atomicMax'
#else
#define RAISE(x, v) ((x) = (x) < (v) ? (v) : (x))
#endif
#pragma kgen kernel
__device__ void in_macro(int i, const int *bin, int *most) { RAISE(most[bin[i]], i); }

#ifndef __HIP_DEVICE_COMPILE__
__device__ void mark(int *to) { *to |= 1; }
#else
__device__ void mark(int *to) { atomicOr(to, 1); } // error: 'in_twin'.*HIP's branch
#endif
#pragma kgen kernel
__device__ void in_twin(int i, const int *bin, int *flags) { mark(flags + bin[i]); }

#ifdef __CUDACC__
struct Counter {
    __device__ void step(int *to) { atomicSub(to, 1); } // error: 'in_class'.*atomicSub
};
#else
struct Counter {
    void step(int *to) { *to -= 1; }
};
#endif
#pragma kgen kernel
__device__ void in_class(int i, const int *bin, int *count) { Counter().step(count + bin[i]); }

__device__ int next_lane(int value) { return __shfl_down_sync(~0u, value, 1); }
#pragma kgen team block(32)
__global__ void shuffles(int *y)
{
#if __CUDA_ARCH__ >= 300
    y[threadIdx.x] += next_lane(1); // error: 'shuffles'.*__shfl_down_sync
#endif
    y[threadIdx.x] += 1;
}

#pragma kgen team block(32)
__global__ void waits(int *y)
{
    y[threadIdx.x] = 1;
#ifdef __NVCC__
    __syncthreads(); // error: 'waits'.*__syncthreads
#endif
    y[32 + threadIdx.x] = y[31 - threadIdx.x];
}

#pragma kgen team block(32)
__global__ void indices(int *y)
{
#ifdef __CUDA_ARCH__
    const int me = threadIdx.x; // error: 'indices'.*threadIdx
#else
    const int me = 0;
#endif
    y[me] = 1;
}

#pragma kgen team block(1)
__global__ void empty(int *y)
{
    const int value = 7;
#if __CUDA_ARCH__ >= 700
    y[0] = value; // error: 'empty' would lose all its work
#else
    (void)y;
#endif
}

#ifdef __CUDA_ARCH__
#define ADD atomicAdd // error: 'renamed'.*atomicAdd
#else
#define ADD(to, value) (*(to) += (value))
#endif
#pragma kgen kernel
__device__ void renamed(int i, const int *bin, int *count) { ADD(count + bin[i], 1); }

#ifndef __CUDACC__
#define atomicXor(to, value) (*(to) ^= (value)) // error: 'stub'.*atomicXor
#endif
#pragma kgen kernel
__device__ void stub(int i, const int *bin, int *parity) { atomicXor(parity + bin[i], 1); }

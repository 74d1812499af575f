// NOLINTFILE: host branches that do what the device's do. Each kernel adds 1 to a bin for each
// index, so every backend and the emulator must accept it.
// clang-format off
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 200
__device__ float atomicAdd(float *to, float value) { return atomicExch(to, *to + value); }
#endif

#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define ON_DEVICE
#endif

__host__ __device__ inline void host_add(int *to) { __atomic_fetch_add(to, 1, __ATOMIC_RELAXED); }

#pragma kgen kernel
__device__ void built_in(int i, const int *bin, int *count)
{
#ifdef ON_DEVICE
    atomicAdd(count + bin[i], 1);
#else
    host_add(count + bin[i]);
#endif
}

#pragma kgen kernel
__device__ void returns_early(int i, const int *bin, int *count)
{
#ifdef __CUDA_ARCH__
    atomicAdd(count + bin[i], 1);
    return;
#endif
    kgen_atomic_add(count + bin[i], 1);
}

#pragma kgen kernel
__device__ void arithmetic(int i, const int *bin, int *count)
{
    int one;
#ifdef __CUDA_ARCH__
    const int which = __ldg(bin + i);
    asm("mov.s32 %0, 1;" : "=r"(one));
#else
    const int which = bin[i];
    one = 1;
#endif
#if defined(__CUDA_ARCH__) && defined(COUNT_CALLS)
    atomicAdd(count, 1);
#endif
    atomicAdd(count + which, one);
}

#pragma kgen kernel
__device__ void mended(int i, const int *bin, int *count)
{
#if defined(ON_DEVICE) || defined(KGEN_CPU) || defined(KGEN_EMULATE)
    atomicAdd(count + bin[i], 1);
#else
    count[bin[i]] += 1;
#endif
}

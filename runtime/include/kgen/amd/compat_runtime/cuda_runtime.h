/* Stands in for the device side of CUDA's header on AMD.
 *
 * Only the compiler of generated sources has this folder, so a host file that looks for CUDA does
 * not find it here. */
#ifndef KGEN_AMD_COMPAT_RUNTIME_CUDA_RUNTIME_H
#define KGEN_AMD_COMPAT_RUNTIME_CUDA_RUNTIME_H

#include <kgen/device.h>

/* Not in <kgen/device.h>, because a program for HIP may have variables with these names. */
#define KGEN_EXTREMES(T, prefix)                                                                   \
    template <class... None> __host__ __device__ inline T(prefix##min)(T a, T b, None...)          \
    {                                                                                              \
        return b < a ? b : a;                                                                      \
    }                                                                                              \
    template <class... None> __host__ __device__ inline T(prefix##max)(T a, T b, None...)          \
    {                                                                                              \
        return a < b ? b : a;                                                                      \
    }
KGEN_EXTREMES(unsigned, u)
KGEN_EXTREMES(long long, ll)
KGEN_EXTREMES(unsigned long long, ull)
#undef KGEN_EXTREMES

#endif

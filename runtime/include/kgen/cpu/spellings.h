/* Lets a host compiler build CUDA C++. This file defines the qualifiers (such as __device__) and
 * the built-in variables (such as threadIdx), and the headers that it includes at the end define
 * the device functions.
 *
 * The generator also parses this header, as CUDA and with KGEN_PARSE defined. It learns from the
 * qualifiers which functions exist only on a device. */
#ifndef KGEN_CPU_SPELLINGS_H
#define KGEN_CPU_SPELLINGS_H

/* What nvcc makes visible without being asked. */
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <kgen/cpu/vector_types.h>
#include <kgen/target.h>

#if defined(KGEN_PARSE)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __maxnreg__(...)
#else
#include <kgen/cpu/shared.h>
#define __host__
#define __device__
#define __global__
#define __constant__
#define __launch_bounds__(...)
#define __maxnreg__(...)
/* The emulator has none of the functions through which a cluster's blocks meet. */
#define __cluster_dims__(...)
#endif

#define __managed__ __device__
#define __grid_constant__
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __forceinline__ inline __attribute__((always_inline))
/* Empty, because the C++ library writes __attribute__((__noinline__)). */
#define __noinline__

struct dim3 {
    unsigned x, y, z;

    __host__ __device__ constexpr dim3(unsigned nx = 1, unsigned ny = 1, unsigned nz = 1)
        : x(nx), y(ny), z(nz)
    {
    }
    __host__ __device__ constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
    __host__ __device__ constexpr operator uint3() const { return {x, y, z}; }
};

#define KGEN_VECTOR_MAKERS(name, T)                                                                \
    __host__ __device__ inline name##1 make_##name##1(T x)                                         \
    {                                                                                              \
        return {x};                                                                                \
    }                                                                                              \
    __host__ __device__ inline name##2 make_##name##2(T x, T y)                                    \
    {                                                                                              \
        return {x, y};                                                                             \
    }                                                                                              \
    __host__ __device__ inline name##3 make_##name##3(T x, T y, T z)                               \
    {                                                                                              \
        return {x, y, z};                                                                          \
    }                                                                                              \
    __host__ __device__ inline name##4 make_##name##4(T x, T y, T z, T w)                          \
    {                                                                                              \
        return {x, y, z, w};                                                                       \
    }
KGEN_EACH_VECTOR_ELEMENT(KGEN_VECTOR_MAKERS)
#undef KGEN_VECTOR_MAKERS

static constexpr int warpSize = KGEN_WARP_SIZE;

#if defined(KGEN_PARSE)

extern const __device__ uint3 threadIdx, blockIdx;
extern const __device__ dim3 blockDim, gridDim;

/* Clang turns <<<>>> into a call of one or the other, depending on its version. */
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, void * = nullptr);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = nullptr);

#else

/* The emulator sets these as it switches, so that each fiber sees constants. */
extern __thread const uint3 threadIdx __asm__("kgen_thread_index");
extern __thread const uint3 blockIdx __asm__("kgen_block_index");
extern __thread const dim3 blockDim __asm__("kgen_block_size");
extern __thread const dim3 gridDim __asm__("kgen_grid_size");

#if KGEN_WARP_SIZE != 32
/* Tells kgen_device_query. */
// NOLINTNEXTLINE(misc-definitions-in-headers)
extern "C" __attribute__((weak)) const int kgen_forced_warp_size = KGEN_WARP_SIZE;
#endif

#endif

#include <kgen/cpu/maths.h>
#include <kgen/cpu/memory.h>
#include <kgen/cpu/sync.h>
#include <kgen/device/float_overloads.h>
#include <kgen/device/wide_masks.h>

#if !defined(KGEN_CUDA)
#include <kgen/cpu/hip_functions.h>
#endif

#endif

/* Redefines __device__ and the other qualifiers with reserved attribute names. CUDA and HIP define
 * __device__ as __attribute__((device)), which breaks if the input has a macro named `device`. A
 * generated source includes this header only for such an input. */
#ifndef KGEN_RESERVED_MARKS_H
#define KGEN_RESERVED_MARKS_H

#include <kgen/target.h>

#if !defined(KGEN_ON_HOST)
#undef __host__
#undef __device__
#undef __global__
#undef __shared__
#undef __constant__
#define __host__ __attribute__((__host__))
#define __device__ __attribute__((__device__))
#define __global__ __attribute__((__global__))
#define __shared__ __attribute__((__shared__))
#define __constant__ __attribute__((__constant__))
#undef KGEN_FUNCTION
#define KGEN_FUNCTION __host__ __device__
#endif

#undef __forceinline__
#undef __align__
#define __forceinline__ inline __attribute__((__always_inline__))
#define __align__(bytes) __attribute__((__aligned__(bytes)))

#endif

/* What the stand-ins for cuda_fp16.h and cuda_bf16.h need on AMD, in device and in host files. */
#ifndef KGEN_AMD_NARROW_H
#define KGEN_AMD_NARROW_H

#include <hip/hip_version.h>

#if defined(__HIP__)
#include <kgen/device.h>
#else
#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#endif

#include <kgen/narrow/functions.h>

/* A trimmed copy of HIP's headers has no 16-bit types, whatever its version. */
#if __has_include(<hip/hip_bf16.h>)
#define KGEN_HIP_HAS_HALF (HIP_VERSION_MAJOR >= 6)
#define KGEN_HIP_HAS_BFLOAT16 (HIP_VERSION >= 60200000)
#else
#define KGEN_HIP_HAS_HALF 0
#define KGEN_HIP_HAS_BFLOAT16 0
#endif

#if defined(__HIP__)
#define KGEN_NARROW_ATOMICS(Number, Pair)                                                          \
    KGEN_ATOMIC_FOR(Number, atomicAdd, __hadd(old, value))                                         \
    KGEN_ATOMIC_FOR(Pair, atomicAdd, __hadd2(old, value))
#else
#define KGEN_NARROW_ATOMICS(Number, Pair)
#endif

#endif

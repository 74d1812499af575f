/* Macros for the __host__ and __device__ qualifiers (marks) that the generator adds to its copy of
 * the input, in the cases where nvcc and clang need different ones. Programs do not use it. */
#ifndef KGEN_MARKS_H
#define KGEN_MARKS_H

#include <kgen/target.h>

#if defined(__NVCC__)
/* Marks that first come at a definition; a C file's main inside extern "C". */
#pragma nv_diag_suppress 20040, 2949
#elif defined(__clang__) && __clang_major__ >= 19
/* A C file's main inside extern "C". */
#pragma clang diagnostic ignored "-Wmain"
#endif

/* For a function that a header declares without marks. nvcc lets the definition add them. Clang
 * does not, but takes a __device__ overload, which the same definition serves in its own pass. */
#if defined(__clang__) && !defined(__NVCC__) && !defined(KGEN_ON_HOST)
#define KGEN_DEVICE_PROTOTYPE(...) __VA_ARGS__
#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
#define KGEN_LATE_MARK __device__
#else
#define KGEN_LATE_MARK
#endif
#else
#define KGEN_DEVICE_PROTOTYPE(...)
#define KGEN_LATE_MARK __host__ __device__
#endif

/* Clang gives the device a copy of a constant only from its definition on. */
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__NVCC__) && !defined(KGEN_ON_HOST)
#define KGEN_EARLY_TABLE __device__
#else
#define KGEN_EARLY_TABLE
#endif

/* nvcc refuses an inline __device__ variable that other files could share. */
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
#define KGEN_STATIC_ON_DEVICE static
#else
#define KGEN_STATIC_ON_DEVICE
#endif

#endif

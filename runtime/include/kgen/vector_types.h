/* Defines float4 and the other vector types for a generated header. It includes CUDA's or HIP's
 * definitions if they are available, so that they cannot clash with the vendor's headers. Otherwise
 * it includes kgen's, which have the same layout. */
#ifndef KGEN_VECTOR_TYPES_H
#define KGEN_VECTOR_TYPES_H

#if defined(KGEN_ON_HOST)
#include <kgen/cpu/vector_types.h>
#elif defined(__HIP__) || defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_vector_types.h>
#elif __has_include(<driver_types.h>)
#include <vector_types.h>
#else
#include <kgen/cpu/vector_types.h>
#endif

#endif

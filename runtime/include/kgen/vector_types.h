/* float4 and its kin for a generated header: the vendor's where they can be had, so that they
 * never clash with the vendor's headers, and otherwise kgen's, which are laid out alike. */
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

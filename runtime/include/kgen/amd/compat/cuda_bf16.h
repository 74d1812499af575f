/* Stands in for CUDA's bfloat16 on AMD.
 *
 * The types are HIP's, with CUDA's results where HIP's functions differ: in HIP 6.2,
 * __ushort_as_bfloat16 converts the value, for one. They are kgen's own in earlier versions, whose
 * type has no conversions, and for a host compiler, which may not read HIP's header. Those then
 * serve for HIP's header too. */
#ifndef KGEN_AMD_COMPAT_CUDA_BF16_H
#define KGEN_AMD_COMPAT_CUDA_BF16_H

#if defined(__cplusplus)

#include <kgen/hide_macros.h>

#include <kgen/amd/narrow.h>

/* The classes have CUDA's names if they still can, so that generated code is the same for every
 * version and platform of HIP. That code writes `struct` before them, which an alias forbids. */
#if !defined(HIP_INCLUDE_HIP_HIP_BF16_H) && !defined(_HIP_INCLUDE_HIP_AMD_DETAIL_HIP_BF16_H_)
#define __hip_bfloat16 __nv_bfloat16
#define __hip_bfloat162 __nv_bfloat162
#elif KGEN_HIP_HAS_BFLOAT16
#define __nv_bfloat16 __hip_bfloat16
#define __nv_bfloat162 __hip_bfloat162
#else
#error "before HIP 6.2, include <cuda_bf16.h> before <hip/hip_bf16.h>"
#endif

#if defined(__HIP__) && KGEN_HIP_HAS_BFLOAT16
#include <hip/hip_bf16.h>

#define KGEN_NARROW_MARK KGEN_PREFERRED
KGEN_NARROW_DERIVED(__nv_bfloat16, __nv_bfloat162, bfloat16, __float2bfloat16, __bfloat162float)
KGEN_NARROW_FUSED(__nv_bfloat16, __nv_bfloat162, __float2bfloat16, __bfloat162float)
#undef KGEN_NARROW_MARK
#elif !defined(HIP_INCLUDE_HIP_HIP_BF16_H)
#define HIP_INCLUDE_HIP_HIP_BF16_H
#include <kgen/narrow/bfloat16.h>
#endif

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

KGEN_NARROW_ATOMICS(__nv_bfloat16, __nv_bfloat162)

#include <kgen/restore_macros.h>

#endif

#endif

/* Stands in for CUDA's IEEE half precision on AMD.
 *
 * The types are HIP's, with CUDA's results where HIP's functions differ: its __half2int_rn
 * truncates, for one. They are kgen's own in HIP 5, whose __half2 has integers for x and y, and for
 * a host compiler, to which HIP gives few functions. Those then serve for HIP's header too. */
#ifndef KGEN_AMD_COMPAT_CUDA_FP16_H
#define KGEN_AMD_COMPAT_CUDA_FP16_H

#if defined(__cplusplus)

#include <kgen/hide_macros.h>

#include <kgen/amd/narrow.h>

#if defined(__HIP__) && KGEN_HIP_HAS_HALF
#include <hip/hip_fp16.h>

#define KGEN_NARROW_MARK KGEN_PREFERRED
KGEN_NARROW_DERIVED(__half, __half2, half, __float2half, __half2float)
#undef KGEN_NARROW_MARK

/* HIP's can read a stale value. */
__device__ inline __half __ldcg(const __half *address) KGEN_PREFERRED
{
    return kgen::coherent::load(address);
}

__device__ inline __half2 __ldcg(const __half2 *address) KGEN_PREFERRED
{
    return kgen::coherent::load(address);
}
#elif !defined(HIP_INCLUDE_HIP_HIP_FP16_H)
#define HIP_INCLUDE_HIP_HIP_FP16_H
#include <kgen/narrow/half.h>
#elif defined(__HIP__)
#error "with HIP 5, include <cuda_fp16.h> before <hip/hip_fp16.h>"
#endif

KGEN_NARROW_ATOMICS(__half, __half2)

#include <kgen/restore_macros.h>

#endif

#endif

/* HIP's runtime header, and CUDA's `_sync` spellings for the HIP versions that lack them.
 *
 * The lanes of a wave run in lockstep, so those that a mask names are already together. All these
 * are templates, which give way to a plain function of the same name from the vendor or the user.
 */
#ifndef KGEN_DEVICE_AMD_H
#define KGEN_DEVICE_AMD_H

#include <hip/hip_runtime.h>

#include <kgen/device/threads.h>

#ifndef __grid_constant__
#define __grid_constant__
#endif

namespace kgen::device
{

/* There is nothing to wait for, but memory accesses must stay on their own side. */
KGEN_DEVICE_INLINE void order_wave()
{
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

} // namespace kgen::device

#if HIP_VERSION_MAJOR < 7 || defined(HIP_DISABLE_WARP_SYNC_BUILTINS)

template <class Mask = unsigned> KGEN_DEVICE_INLINE void __syncwarp(Mask = Mask())
{
    kgen::device::order_wave();
}

#if HIP_VERSION < 60200000 || !defined(HIP_ENABLE_WARP_SYNC_BUILTINS)

template <class Lanes = kgen::device::Lanes> KGEN_DEVICE_INLINE Lanes __activemask()
{
    return Lanes(__ballot(1));
}

template <class Mask> KGEN_DEVICE_INLINE kgen::device::Lanes __ballot_sync(Mask mask, int predicate)
{
    return kgen::device::Lanes(__ballot(predicate)) & kgen::device::named_lanes(mask);
}

template <class Mask> KGEN_DEVICE_INLINE int __any_sync(Mask mask, int predicate)
{
    return __ballot_sync(mask, predicate) != 0;
}

template <class Mask> KGEN_DEVICE_INLINE int __all_sync(Mask mask, int predicate)
{
    return __ballot_sync(mask, !predicate) == 0;
}

template <class Mask, class T>
KGEN_DEVICE_INLINE T __shfl_sync(Mask, KGEN_MAYBE_UNSET T value, int lane,
                                 int width = KGEN_WARP_SIZE)
{
    return __shfl(value, lane & (width - 1), width);
}

template <class Mask, class T>
KGEN_DEVICE_INLINE T __shfl_up_sync(Mask, KGEN_MAYBE_UNSET T value, unsigned delta,
                                    int width = KGEN_WARP_SIZE)
{
    return __shfl_up(value, delta, width);
}

template <class Mask, class T>
KGEN_DEVICE_INLINE T __shfl_down_sync(Mask, KGEN_MAYBE_UNSET T value, unsigned delta,
                                      int width = KGEN_WARP_SIZE)
{
    return __shfl_down(value, delta, width);
}

template <class Mask, class T>
KGEN_DEVICE_INLINE T __shfl_xor_sync(Mask, KGEN_MAYBE_UNSET T value, int bits,
                                     int width = KGEN_WARP_SIZE)
{
    return __shfl_xor(value, bits, width);
}

#endif
#endif

#endif

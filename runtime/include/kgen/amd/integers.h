/* The integer functions whose type in HIP is not CUDA's: its counts of bits are unsigned, its
 * __umul24 is signed, and its min and max of mixed signs go through double. Part of
 * <kgen/amd/cuda_meaning.h>. */
#ifndef KGEN_AMD_INTEGERS_H
#define KGEN_AMD_INTEGERS_H

#include <kgen/device.h>

/* clang-format off */
#define KGEN_COUNT(name, T, expression)                                                            \
    __device__ __forceinline__ int (name)(T bits) KGEN_PREFERRED                                   \
    {                                                                                              \
        return expression;                                                                         \
    }
KGEN_COUNT(__popc, unsigned, __builtin_popcount(bits))
KGEN_COUNT(__popcll, unsigned long long, __builtin_popcountll(bits))
KGEN_COUNT(__ffs, int, __builtin_ffs(bits))
KGEN_COUNT(__ffs, unsigned, __builtin_ffs(int(bits)))
KGEN_COUNT(__ffsll, long long, __builtin_ffsll(bits))
KGEN_COUNT(__ffsll, unsigned long long, __builtin_ffsll(int64_t(bits)))
#undef KGEN_COUNT

__device__ __forceinline__ unsigned (__umul24)(unsigned x, unsigned y) KGEN_PREFERRED
{
    return (x & 0xffffff) * (y & 0xffffff);
}

namespace kgen::device
{

/* For a signed and an unsigned integer of one size, the unsigned type. */
template <class A, class B>
using MixedSigns = typename atomic::Suited<
    atomic::Either<atomic::is_signed<A>, B, A>,
    atomic::is_whole<A> && atomic::is_whole<B> && sizeof(A) == sizeof(B) &&
        atomic::is_signed<A> != atomic::is_signed<B>>::Type;

} // namespace kgen::device

#define KGEN_EXTREME(name, beats)                                                                  \
    template <class A, class B>                                                                    \
    __device__ __forceinline__ kgen::device::MixedSigns<A, B> (name)(A a, B b) KGEN_PREFERRED      \
    {                                                                                              \
        using T = kgen::device::MixedSigns<A, B>;                                                  \
        return T(b) beats T(a) ? T(b) : T(a);                                                      \
    }
KGEN_EXTREME(min, <)
KGEN_EXTREME(max, >)
#undef KGEN_EXTREME

/* Any other type would match both the signed and the unsigned overload. */
template <class T, class... None> __device__ __forceinline__ int (__ffs)(T bits, None...)
{
    return __builtin_ffs(int(bits));
}
/* clang-format on */

#endif

/* CUDA's `_sync` functions and __nanosleep on AMD, for every version of HIP. Part of
 * <kgen/device/amd.h>.
 *
 * The lanes of a wave run in lockstep, so those that a mask names are already together. */
#ifndef KGEN_AMD_SYNC_H
#define KGEN_AMD_SYNC_H

#include <kgen/amd/wave.h>
#include <kgen/device/atomics.h>
#include <kgen/device/warp.h>

namespace kgen::wave
{

/* A set of lanes has 64 bits, as in HIP, unless both the mask and the wave have 32. */
template <class Mask>
using LanesFor = atomic::Either<(sizeof(Mask) > 4), unsigned long long, Lanes>;

#if defined(KGEN_HIP_HAS_SYNC)
using ActiveMask = unsigned long long;
#else
using ActiveMask = Lanes;
#endif

/* A signed sum wraps around. */
template <class T> KGEN_DEVICE_INLINE T sum(T a, T b)
{
    if constexpr (atomic::is_whole<T>)
        return T(atomic::Bits<T>(a) + atomic::Bits<T>(b));
    else
        return a + b;
}

} // namespace kgen::wave

/* clang-format off */
template <class Mask = unsigned, class... None>
KGEN_DEVICE_INLINE void (__syncwarp)(Mask = Mask(), None...)
{
    kgen::device::order_wave();
}

/* One step of the instruction is 64 cycles. CUDA sleeps for at most a millisecond. */
template <class... None> KGEN_DEVICE_INLINE void (__nanosleep)(unsigned nanoseconds, None...)
{
    for (unsigned slept = 0; slept < nanoseconds && slept < 1000000; slept += 32)
        __builtin_amdgcn_s_sleep(1);
}

template <class... None> KGEN_DEVICE_INLINE kgen::wave::ActiveMask (__activemask)(None...)
{
    return kgen::wave::ballot(kgen::wave::all_lanes, true);
}

template <class Mask, class... None>
KGEN_DEVICE_INLINE kgen::wave::LanesFor<Mask> (__ballot_sync)(Mask mask, int predicate, None...)
{
    return kgen::wave::ballot(kgen::wave::group_of(mask), predicate);
}

template <class Mask, class... None>
KGEN_DEVICE_INLINE int (__any_sync)(Mask mask, int predicate, None...)
{
    return kgen::wave::ballot(kgen::wave::group_of(mask), predicate) != 0;
}

template <class Mask, class... None>
KGEN_DEVICE_INLINE int (__all_sync)(Mask mask, int predicate, None...)
{
    return kgen::wave::ballot(kgen::wave::group_of(mask), !predicate) == 0;
}

template <class Mask, class T, class... None>
KGEN_DEVICE_INLINE kgen::wave::LanesFor<Mask> (__match_any_sync)(Mask mask, T value, None...)
{
    return kgen::wave::match_any(kgen::wave::group_of(mask), value);
}

template <class Mask, class T, class... None>
KGEN_DEVICE_INLINE kgen::wave::LanesFor<Mask> (__match_all_sync)(Mask mask, T value, int *is_same,
                                                                 None...)
{
    return kgen::wave::match_all(kgen::wave::group_of(mask), value, is_same);
}

/* HIP has these two wherever it has `_sync` functions. */
template <class T, class... None>
KGEN_DEVICE_INLINE unsigned long long (__match_any)(T value, None...)
{
    return kgen::wave::match_any(kgen::wave::all_lanes, value);
}

template <class T, class... None>
KGEN_DEVICE_INLINE unsigned long long (__match_all)(T value, int *is_same, None...)
{
    return kgen::wave::match_all(kgen::wave::all_lanes, value, is_same);
}

#define KGEN_SHUFFLE(name, Operand, source)                                                        \
    template <class Mask, class T, class... None>                                                  \
    KGEN_DEVICE_INLINE kgen::device::Carried<T> (name)(Mask, KGEN_MAYBE_UNSET T value,             \
                                                       Operand operand,                            \
                                                       int width = KGEN_WARP_SIZE, None...)        \
    {                                                                                              \
        using kgen::device::Source;                                                                \
        return kgen::device::shuffle_words<Source::source, kgen::device::Carried<T>>(              \
            value, int(operand), width);                                                           \
    }
KGEN_SHUFFLE(__shfl_sync, int, lane)
KGEN_SHUFFLE(__shfl_up_sync, unsigned, below)
KGEN_SHUFFLE(__shfl_down_sync, unsigned, above)
KGEN_SHUFFLE(__shfl_xor_sync, int, flipped)
#undef KGEN_SHUFFLE

#define KGEN_REDUCE(name, expression)                                                              \
    template <class Mask, class Value, class... None>                                              \
    KGEN_DEVICE_INLINE auto (name)(Mask mask, Value value, None...) -> decltype(+value)            \
    {                                                                                              \
        using T = decltype(+value);                                                                \
        return kgen::wave::reduce(kgen::wave::group_of(mask), +value,                              \
                                  [](T a, T b) { return T(expression); });                         \
    }
KGEN_REDUCE(__reduce_add_sync, kgen::wave::sum(a, b))
KGEN_REDUCE(__reduce_min_sync, b < a ? b : a)
KGEN_REDUCE(__reduce_max_sync, a < b ? b : a)
KGEN_REDUCE(__reduce_and_sync, (a & b))
KGEN_REDUCE(__reduce_or_sync, (a | b))
KGEN_REDUCE(__reduce_xor_sync, (a ^ b))
#undef KGEN_REDUCE
/* clang-format on */

#endif

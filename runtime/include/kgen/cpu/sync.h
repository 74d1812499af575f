/* CUDA's and HIP's barriers, shuffles and votes on the emulator. Part of spellings.h.
 *
 * Each warp function holds a meeting (see fibers.h), which gives every lane the values of all the
 * lanes, and computes its result from those. Each function has a last, defaulted argument: its
 * caller's place in the source, for the emulator's messages. */
#ifndef KGEN_CPU_SYNC_H
#define KGEN_CPU_SYNC_H

#include <kgen/cpu/steps.h>
#include <kgen/device/threads.h>

namespace kgen::cpu
{

using device::Lanes;

/* The mask of HIP's functions that take none. */
struct ActiveLanes {
};

template <class T> KGEN_DEVICE_INLINE uint64_t to_bits(T value)
{
    static_assert(
        sizeof value <= sizeof(uint64_t),
        "a warp function takes a value of at most 8 bytes; to shuffle more, use kgen_shfl");
    uint64_t bits = 0;
    __builtin_memcpy(&bits, &value, sizeof value);
    return bits;
}

template <class T> KGEN_DEVICE_INLINE T from_bits(uint64_t bits)
{
    T value;
    __builtin_memcpy(static_cast<void *>(&value), &bits, sizeof value);
    return value;
}

template <class Mask>
KGEN_DEVICE_INLINE kgen_meeting meet(const char *function, kgen_site site, Mask mask, uint64_t bits)
{
    kgen_fiber_meet(function, site, device::named_lanes(mask), bits);
    return kgen_fiber_meeting();
}

KGEN_DEVICE_INLINE kgen_meeting meet(const char *function, kgen_site site, ActiveLanes,
                                     uint64_t bits)
{
    kgen_fiber_meet_active(function, site, bits);
    return kgen_fiber_meeting();
}

static __device__ inline Lanes lanes_with(kgen_meeting meeting, uint64_t bits)
{
    Lanes found = 0;
    for (uint64_t rest = meeting.lanes; rest; rest &= rest - 1)
        found |= Lanes(meeting.values[__builtin_ctzll(rest)] == bits) << __builtin_ctzll(rest);
    return found;
}

template <class Mask>
KGEN_DEVICE_INLINE Lanes ballot(const char *function, kgen_site site, Mask mask, bool predicate)
{
    return lanes_with(meet(function, site, mask, predicate), true);
}

template <class Mask, class T>
KGEN_DEVICE_INLINE Lanes match_any(const char *function, kgen_site site, Mask mask, T value)
{
    const uint64_t bits = cpu::to_bits(value);
    return lanes_with(meet(function, site, mask, bits), bits);
}

template <class Mask, class T>
KGEN_DEVICE_INLINE Lanes match_all(const char *function, kgen_site site, Mask mask, T value,
                                   int *same)
{
    const uint64_t bits = cpu::to_bits(value);
    const kgen_meeting meeting = meet(function, site, mask, bits);
    *same = lanes_with(meeting, bits) == meeting.lanes;
    return *same ? Lanes(meeting.lanes) : 0;
}

/* Reading an absent lane gives all ones (a NaN or -1), so that the mistake is easy to see. */
template <class Mask, class T>
KGEN_DEVICE_INLINE T shuffle(const char *function, kgen_site site, Mask mask, T value, int source)
{
    const kgen_meeting meeting = meet(function, site, mask, cpu::to_bits(value));
    return from_bits<T>((meeting.lanes >> source) & 1 ? meeting.values[source] : ~uint64_t(0));
}

KGEN_DEVICE_INLINE int lane_at(int lane, int width)
{
    return (device::lane_in_warp() & -width) | (lane & (width - 1));
}

KGEN_DEVICE_INLINE int lane_below(unsigned delta, int width)
{
    const int self = device::lane_in_warp();
    return delta <= unsigned(self & (width - 1)) ? self - int(delta) : self;
}

KGEN_DEVICE_INLINE int lane_above(unsigned delta, int width)
{
    const int self = device::lane_in_warp();
    return delta <= unsigned(~self & (width - 1)) ? self + int(delta) : self;
}

/* As on hardware, an earlier segment can be read and a later one cannot. */
KGEN_DEVICE_INLINE int lane_flipped(int bits, int width)
{
    const int self = device::lane_in_warp(), other = (self ^ bits) & (KGEN_WARP_SIZE - 1);
    return other <= (self | (width - 1)) ? other : self;
}

template <class T, class Combine> KGEN_DEVICE_INLINE T fold(kgen_meeting meeting, Combine combine)
{
    uint64_t rest = meeting.lanes;
    T total = from_bits<T>(meeting.values[__builtin_ctzll(rest)]);
    while (rest &= rest - 1)
        total = combine(total, from_bits<T>(meeting.values[__builtin_ctzll(rest)]));
    return total;
}

} // namespace kgen::cpu

/* The block */

KGEN_DEVICE_INLINE void __syncthreads(KGEN_SITE)
{
    kgen_fiber_barrier(__func__, site, false);
}

KGEN_DEVICE_INLINE int __syncthreads_count(int predicate, KGEN_SITE)
{
    kgen_fiber_barrier(__func__, site, predicate);
    return kgen_fiber_tally().agreed;
}

KGEN_DEVICE_INLINE int __syncthreads_and(int predicate, KGEN_SITE)
{
    kgen_fiber_barrier(__func__, site, predicate);
    const kgen_tally tally = kgen_fiber_tally();
    return tally.agreed == tally.arrived;
}

KGEN_DEVICE_INLINE int __syncthreads_or(int predicate, KGEN_SITE)
{
    kgen_fiber_barrier(__func__, site, predicate);
    return kgen_fiber_tally().agreed != 0;
}

template <int = 0> KGEN_DEVICE_INLINE void __nanosleep(unsigned, KGEN_SITE)
{
    kgen_fiber_poll(site, nullptr, 0, true);
}

/* The warp */

template <class Mask = unsigned> KGEN_DEVICE_INLINE void __syncwarp(Mask mask = ~0U, KGEN_SITE)
{
    kgen::cpu::meet(__func__, site, mask, 0);
}

template <int = 0> KGEN_DEVICE_INLINE kgen::cpu::Lanes __activemask(KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, kgen::cpu::ActiveLanes(), true);
}

template <class Mask>
KGEN_DEVICE_INLINE kgen::cpu::Lanes __ballot_sync(Mask mask, int predicate, KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, mask, predicate);
}

template <class Mask> KGEN_DEVICE_INLINE int __any_sync(Mask mask, int predicate, KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, mask, predicate) != 0;
}

template <class Mask> KGEN_DEVICE_INLINE int __all_sync(Mask mask, int predicate, KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, mask, !predicate) == 0;
}

KGEN_DEVICE_INLINE unsigned long long __ballot(int predicate, KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, kgen::cpu::ActiveLanes(), predicate);
}

KGEN_DEVICE_INLINE int __any(int predicate, KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, kgen::cpu::ActiveLanes(), predicate) != 0;
}

KGEN_DEVICE_INLINE int __all(int predicate, KGEN_SITE)
{
    return kgen::cpu::ballot(__func__, site, kgen::cpu::ActiveLanes(), !predicate) == 0;
}

template <class Mask, class T>
KGEN_DEVICE_INLINE kgen::cpu::Lanes __match_any_sync(Mask mask, T value, KGEN_SITE)
{
    return kgen::cpu::match_any(__func__, site, mask, value);
}

template <class Mask, class T>
KGEN_DEVICE_INLINE kgen::cpu::Lanes __match_all_sync(Mask mask, T value, int *same, KGEN_SITE)
{
    return kgen::cpu::match_all(__func__, site, mask, value, same);
}

#define KGEN_SHUFFLE(name, Operand, source)                                                        \
    template <class Mask, class T>                                                                 \
    KGEN_DEVICE_INLINE T name##_sync(Mask mask, KGEN_MAYBE_UNSET T value, Operand operand,         \
                                     int width = warpSize, KGEN_SITE)                              \
    {                                                                                              \
        return kgen::cpu::shuffle(__func__, site, mask, value, kgen::cpu::source(operand, width)); \
    }                                                                                              \
    template <class T>                                                                             \
    KGEN_DEVICE_INLINE T name(KGEN_MAYBE_UNSET T value, Operand operand, int width = warpSize,     \
                              KGEN_SITE)                                                           \
    {                                                                                              \
        return kgen::cpu::shuffle(__func__, site, kgen::cpu::ActiveLanes(), value,                 \
                                  kgen::cpu::source(operand, width));                              \
    }
KGEN_SHUFFLE(__shfl, int, lane_at)
KGEN_SHUFFLE(__shfl_up, unsigned, lane_below)
KGEN_SHUFFLE(__shfl_down, unsigned, lane_above)
KGEN_SHUFFLE(__shfl_xor, int, lane_flipped)
#undef KGEN_SHUFFLE

#define KGEN_REDUCE(name, expression)                                                              \
    template <class Mask, class T> KGEN_DEVICE_INLINE T name(Mask mask, T value, KGEN_SITE)        \
    {                                                                                              \
        static_assert(sizeof value == 4, #name " takes int or unsigned");                          \
        return kgen::cpu::fold<T>(                                                                 \
            kgen::cpu::meet(__func__, site, mask, kgen::cpu::to_bits(value)),                      \
            [](T a, T b) { return T(expression); });                                               \
    }
KGEN_REDUCE(__reduce_add_sync, unsigned(a) + unsigned(b))
KGEN_REDUCE(__reduce_min_sync, a < b ? a : b)
KGEN_REDUCE(__reduce_max_sync, a < b ? b : a)
KGEN_REDUCE(__reduce_and_sync, (a & b))
KGEN_REDUCE(__reduce_or_sync, (a | b))
KGEN_REDUCE(__reduce_xor_sync, (a ^ b))
#undef KGEN_REDUCE

#endif

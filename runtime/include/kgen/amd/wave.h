/* Votes, matches and reductions among some of the lanes of a wave (AMD's word for a warp), built
 * from HIP's __ballot and __shfl.
 *
 * The calling lanes run in lockstep, and each may pass a different mask. No branch here makes them
 * diverge. So this code behaves the same on the emulator, which is where the tests run it. */
#ifndef KGEN_AMD_WAVE_H
#define KGEN_AMD_WAVE_H

#include <kgen/device/threads.h>

namespace kgen::wave
{

using device::all_lanes;
using device::Lanes;

KGEN_DEVICE_INLINE int lowest(Lanes lanes)
{
    return __builtin_ctzll(lanes);
}

/* The lanes that a mask names. It traps if the mask leaves out the caller, because the result would
 * be wrong. The usual cause is a 64-bit mask that was stored in an `unsigned`. */
template <class Mask> KGEN_DEVICE_INLINE Lanes group_of(Mask mask)
{
    const Lanes group = device::named_lanes(mask);
    if (group != all_lanes && !(group >> device::lane_in_warp() & 1))
        __builtin_trap();
    return group;
}

KGEN_DEVICE_INLINE Lanes ballot(Lanes group, bool predicate)
{
    return Lanes(__ballot(predicate)) & group;
}

/* Values match if their bits do. Each round settles the lanes that have one value. */
template <class T> KGEN_DEVICE_INLINE Lanes match_any(Lanes group, T value)
{
    static_assert(sizeof value <= sizeof(unsigned long long),
                  "__match_any and __match_all take a value of at most 8 bytes");
    const device::Carried<T> carried = value;
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, &carried, sizeof carried);
    Lanes found = 0;
    for (Lanes rest = ballot(all_lanes, true); rest;) {
        const bool is_same = __shfl(bits, lowest(rest), KGEN_WARP_SIZE) == bits;
        const Lanes same = ballot(all_lanes, is_same);
        found = is_same ? same : found;
        rest &= ~same;
    }
    return found & group;
}

template <class T> KGEN_DEVICE_INLINE Lanes match_all(Lanes group, T value, int *is_same)
{
    const Lanes present = ballot(group, true);
    *is_same = wave::match_any(group, value) == present;
    return *is_same ? present : 0;
}

/* Each lane links to the next of its group. A round combines its value with the one at the link,
 * and doubles the link's reach. The group's first lane ends with the total. */
template <class T, class Combine>
KGEN_DEVICE_INLINE T reduce_along_links(Lanes present, T value, Combine combine)
{
    const int self = device::lane_in_warp(), none = -1;
    const Lanes later = present & all_lanes << self << 1;
    int link = later ? lowest(later) : none;
    for (int reach = 1; reach < KGEN_WARP_SIZE; reach *= 2) {
        const int source = link == none ? self : link;
        const T other = __shfl(value, source, KGEN_WARP_SIZE);
        value = link == none ? value : combine(value, other);
        link = __shfl(link, source, KGEN_WARP_SIZE);
    }
    return __shfl(value, lowest(present), KGEN_WARP_SIZE);
}

template <class T, class Combine> KGEN_DEVICE_INLINE T reduce(Lanes group, T value, Combine combine)
{
    const Lanes present = ballot(group, true);
    if (ballot(all_lanes, present == all_lanes) != all_lanes)
        return wave::reduce_along_links(present, value, combine);
    for (int bit = KGEN_WARP_SIZE / 2; bit > 0; bit /= 2)
        value = combine(value, __shfl_xor(value, bit, KGEN_WARP_SIZE));
    return value;
}

} // namespace kgen::wave

#endif

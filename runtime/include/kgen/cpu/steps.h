/* The places, other than barriers and warp functions, where an emulated thread lets other threads
 * run. Part of spellings.h.
 *
 *   step   a point that the lanes of a warp pass together, for code that relies on lockstep
 *   poll   an access that may be waiting for another thread, such as an atomic or a volatile load
 *
 * The generator writes the macros at the end of this file into a kernel's text.
 * generator/rewrite/lockstep.h says where. */
#ifndef KGEN_CPU_STEPS_H
#define KGEN_CPU_STEPS_H

#include <kgen/cpu/fibers.h>

/* A last, defaulted parameter: the caller's place in the source, for the emulator's messages. */
#define KGEN_SITE kgen_site site = {__builtin_FILE(), __builtin_LINE()}

/* The macros expand among the user's own, so these have kgen's prefix and no namespace. */

__host__ __device__ constexpr void kgen_poll([[maybe_unused]] kgen_site site,
                                             [[maybe_unused]] const volatile void *address,
                                             [[maybe_unused]] size_t bytes)
{
#if !defined(KGEN_PARSE)
    if (!__builtin_is_constant_evaluated() && __builtin_expect(--kgen_polls_left < 0, 0))
        kgen_fiber_poll(site, address, bytes, false);
#endif
}

__host__ __device__ inline void kgen_note_exchange([[maybe_unused]] kgen_site site,
                                                   [[maybe_unused]] const volatile void *address)
{
#if !defined(KGEN_PARSE)
    kgen_fiber_exchange(site, address);
#endif
}

__host__ __device__ constexpr void kgen_warp_step([[maybe_unused]] int order,
                                                  [[maybe_unused]] KGEN_SITE)
{
#if !defined(KGEN_PARSE)
    if (!__builtin_is_constant_evaluated())
        kgen_fiber_step(site, order);
#endif
}

/* In a template, the text may be anything in other instances. An order of 0 is no step. */
template <int Order, bool Polls, class T> constexpr T &&kgen_volatile_access(T &&place, KGEN_SITE)
{
    if constexpr (Polls)
        kgen_poll(site, __builtin_addressof(place), sizeof place);
    if constexpr (Order > 0)
        kgen_warp_step(Order, site);
    return static_cast<T &&>(place);
}

#define KGEN_LOCKSTEP(order) kgen_warp_step(order)
#define KGEN_POLL() kgen_poll({__FILE__, __LINE__}, nullptr, 0)
#define KGEN_VOLATILE_LOAD(order) kgen_volatile_access<order, true>
#define KGEN_VOLATILE_STORE(order) kgen_volatile_access<order, false>

#endif

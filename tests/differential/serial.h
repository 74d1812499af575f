/* What a kernel's own text needs to be run by a plain loop, with no part of kgen in it. The text
 * and its helpers are then included in namespace `serial`. */
#ifndef SERIAL_H
#define SERIAL_H

#include "case.h"

#include <limits>
#include <string.h>

/* A launch that fails an assertion is not valid; trace.cpp catches the trap. */
#undef assert
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())

#define restrict
#define FOR_EACH_INDEX(call)                                                                       \
    for (int64_t i2 = (call).ranges[2].begin; i2 < (call).ranges[2].end; i2++)                     \
        for (int64_t i1 = (call).ranges[1].begin; i1 < (call).ranges[1].end; i1++)                 \
            for (int64_t i0 = (call).ranges[0].begin; i0 < (call).ranges[0].end; i0++)

template <class T, class Limits = std::numeric_limits<T>>
constexpr T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
template <class T, class Limits = std::numeric_limits<T>>
constexpr T lowest = Limits::has_infinity ? -Limits::infinity() : Limits::min();

namespace serial
{

constexpr kgen_team alone = {0, 1, 0, 1, 0, 1, 0};
constexpr kgen_dim3 threadIdx = {};

inline void __syncthreads() {}

inline int kgen_block_sum(int value)
{
    return value;
}

inline unsigned kgen_lane_sum(kgen_team /*team*/, unsigned value)
{
    return value;
}

inline int min(int a, int b)
{
    return a < b ? a : b;
}

inline int max(int a, int b)
{
    return a > b ? a : b;
}

inline void atomicAdd(unsigned *total, unsigned value)
{
    *total += value;
}

} // namespace serial

#endif

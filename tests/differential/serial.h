/* What the serial loops need. The C++ kernels and their helpers are included after it, in namespace
 * `serial`; the C kernels are compiled apart, as C. */
#ifndef SERIAL_H
#define SERIAL_H

#include "case.h"
#include "serial_c.h"

#include <limits>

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
}

#endif

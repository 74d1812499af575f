/* kgen's own IEEE half precision, with CUDA's names. */
#ifndef KGEN_NARROW_HALF_H
#define KGEN_NARROW_HALF_H

#include <kgen/narrow/number.h>

struct __half : kgen::narrow::classes::NarrowFloat<__half, 10> {
    using NarrowFloat::NarrowFloat;
};

struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    KGEN_NARROW_INLINE __half2(__half low, __half high) : x(low), y(high) {}
};

using half = __half;
using half2 = __half2;

#define KGEN_NARROW_MARK
KGEN_NARROW_FUNCTIONS(__half, __half2, half)
#undef KGEN_NARROW_MARK

#endif

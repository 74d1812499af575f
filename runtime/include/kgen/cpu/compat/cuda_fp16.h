/* Stands in for CUDA's IEEE half precision on the cpu backend. */
#ifndef KGEN_COMPAT_CUDA_FP16_H
#define KGEN_COMPAT_CUDA_FP16_H

#include <kgen/cpu/narrow_float.h>

struct __half : kgen::cpu::narrow::NarrowFloat<__half, 10> {
    using NarrowFloat::NarrowFloat;
};

struct alignas(4) __half2 {
    __half x, y;

    __half2() = default;
    KGEN_ANYWHERE __half2(__half low, __half high) : x(low), y(high) {}
};

using half = __half;
using half2 = __half2;

KGEN_NARROW_FUNCTIONS(__half, __half2, half)

#endif

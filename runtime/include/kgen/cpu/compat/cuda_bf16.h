/* Stands in for CUDA's bfloat16 on the cpu backend. */
#ifndef KGEN_COMPAT_CUDA_BF16_H
#define KGEN_COMPAT_CUDA_BF16_H

#include <kgen/cpu/narrow_float.h>

struct __nv_bfloat16 : kgen::cpu::narrow::NarrowFloat<__nv_bfloat16, 7> {
    using NarrowFloat::NarrowFloat;
};

struct alignas(4) __nv_bfloat162 {
    __nv_bfloat16 x, y;

    __nv_bfloat162() = default;
    KGEN_ANYWHERE __nv_bfloat162(__nv_bfloat16 low, __nv_bfloat16 high) : x(low), y(high) {}
};

using nv_bfloat16 = __nv_bfloat16;
using nv_bfloat162 = __nv_bfloat162;

KGEN_NARROW_FUNCTIONS(__nv_bfloat16, __nv_bfloat162, bfloat16)

#endif

/* kgen's own bfloat16, with CUDA's names and HIP's.
 *
 * One set of names is macros, because generated code writes `struct` before the name that the
 * generator read. That is CUDA's, unless KGEN_AS_HIP_BFLOAT16 is defined. */
#ifndef KGEN_NARROW_BFLOAT16_H
#define KGEN_NARROW_BFLOAT16_H

#include <kgen/narrow/number.h>

#if defined(KGEN_AS_HIP_BFLOAT16)
#define __nv_bfloat16 __hip_bfloat16
#define __nv_bfloat162 __hip_bfloat162
#else
#define __hip_bfloat16 __nv_bfloat16
#define __hip_bfloat162 __nv_bfloat162
#endif

struct __nv_bfloat16 : kgen::narrow::classes::NarrowFloat<__nv_bfloat16, 7> {
    using NarrowFloat::NarrowFloat;
};

struct alignas(4) __nv_bfloat162 {
    __nv_bfloat16 x, y;

    __nv_bfloat162() = default;
    KGEN_NARROW_INLINE __nv_bfloat162(__nv_bfloat16 low, __nv_bfloat16 high) : x(low), y(high) {}
#if defined(KGEN_HIP_HAS_BFLOAT16) && KGEN_HIP_HAS_BFLOAT16
    /* Device files have HIP's class, whose copy constructor decides how a call passes it. */
    KGEN_NARROW_INLINE __nv_bfloat162(const __nv_bfloat162 &other) : x(other.x), y(other.y) {}
    __nv_bfloat162 &operator=(const __nv_bfloat162 &) = default;
#endif
};

#define KGEN_NARROW_MARK
KGEN_NARROW_FUNCTIONS(__nv_bfloat16, __nv_bfloat162, bfloat16)
#undef KGEN_NARROW_MARK

#endif

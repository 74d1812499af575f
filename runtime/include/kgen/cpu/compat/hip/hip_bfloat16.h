/* Stands in for HIP's older bfloat16 on the cpu backend. It has operators, and no functions. A
 * float becomes one only by a cast. */
#ifndef KGEN_COMPAT_HIP_HIP_BFLOAT16_H
#define KGEN_COMPAT_HIP_HIP_BFLOAT16_H

#include <kgen/hide_macros.h>

#include <kgen/device.h>
#include <kgen/narrow/number.h>

struct hip_bfloat16 {
    enum truncate_t { truncate };

    uint16_t data;

    hip_bfloat16() = default;
    KGEN_NARROW_INLINE explicit hip_bfloat16(float value)
        : data(uint16_t(kgen::narrow::classes::NarrowFloat<hip_bfloat16, 7>::encode(value)))
    {
    }
    KGEN_NARROW_INLINE explicit hip_bfloat16(float value, truncate_t)
        : data(uint16_t(isnan(value) ? 0x7fff : kgen::narrow::same_bits<uint32_t>(value) >> 16))
    {
    }
    KGEN_NARROW_INLINE hip_bfloat16 &operator=(float value) { return *this = hip_bfloat16(value); }
    KGEN_NARROW_INLINE operator float() const
    {
        return kgen::narrow::same_bits<float>(unsigned(data) << 16);
    }

    static KGEN_NARROW_INLINE hip_bfloat16 round_to_bfloat16(float value)
    {
        return hip_bfloat16(value);
    }
    static KGEN_NARROW_INLINE hip_bfloat16 round_to_bfloat16(float value, truncate_t how)
    {
        return hip_bfloat16(value, how);
    }
};

#define KGEN_OPERATOR(op)                                                                          \
    KGEN_NARROW_INLINE hip_bfloat16 operator op(hip_bfloat16 a, hip_bfloat16 b)                    \
    {                                                                                              \
        return hip_bfloat16(float(a) op float(b));                                                 \
    }                                                                                              \
    KGEN_NARROW_INLINE hip_bfloat16 &operator op##=(hip_bfloat16 &a, hip_bfloat16 b)               \
    {                                                                                              \
        return a = a op b;                                                                         \
    }
KGEN_OPERATOR(+)
KGEN_OPERATOR(-)
KGEN_OPERATOR(*)
KGEN_OPERATOR(/)
#undef KGEN_OPERATOR

KGEN_NARROW_INLINE hip_bfloat16 operator+(hip_bfloat16 a)
{
    return a;
}

KGEN_NARROW_INLINE hip_bfloat16 operator-(hip_bfloat16 a)
{
    return hip_bfloat16(-float(a));
}

#include <kgen/restore_macros.h>

#endif

/* What kgen's own __half and __nv_bfloat16 share: 16-bit floating point, rounded to nearest even.
 * Arithmetic is done in float, which has enough bits that rounding twice does no harm. They serve
 * the cpu backend, and AMD where HIP's types cannot. */
#ifndef KGEN_NARROW_NUMBER_H
#define KGEN_NARROW_NUMBER_H

#include <kgen/narrow/functions.h>

#if defined(KGEN_ON_AMD) && defined(__HIP_DEVICE_COMPILE__)
#define KGEN_HAS_FLOAT16 1
#endif

/* Apart, so that argument-dependent lookup finds nothing but the operators. */
namespace kgen::narrow::classes
{

template <class Self, int FractionBits> struct NarrowFloat {
    static constexpr int bias = (1 << (14 - FractionBits)) - 1;
    static constexpr unsigned sign_bit = 0x8000, infinity = (2 * bias + 1) << FractionBits;

    unsigned short __x;

    NarrowFloat() = default;
    KGEN_NARROW_INLINE NarrowFloat(double value) : __x(uint16_t(encode(value))) {}

    /* Given a float, the compiler drops odd_float. */
    static KGEN_NARROW_INLINE unsigned encode(double value)
    {
        if constexpr (FractionBits == 7) {
            const auto bits = same_bits<uint32_t>(odd_float(value));
            const unsigned rounded = (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
            return (bits & 0x7fffffff) > 0x7f800000 ? sign_bit - 1 : rounded;
        }
#if defined(KGEN_HAS_FLOAT16)
        return same_bits<uint16_t>(_Float16(odd_float(value)));
#else
        return encode_by_bits(value);
#endif
    }

    static KGEN_NARROW_INLINE unsigned encode_by_bits(double value)
    {
        const auto bits = same_bits<uint64_t>(value);
        const unsigned sign = unsigned(bits >> 48) & sign_bit;
        const int exponent = int(bits >> 52 & 0x7ff) - 1023;
        if (exponent > bias)
            return exponent == 1024 && bits << 12 ? sign_bit - 1 : sign | infinity;

        const int subnormal_by = exponent < 1 - bias ? 1 - bias - exponent : 0;
        const int dropped = 52 - FractionBits + subnormal_by;
        if (dropped > 53)
            return sign;
        const uint64_t one = 1, digits = (bits & ((one << 52) - 1)) | one << 52;
        const uint64_t kept =
            (digits + (one << (dropped - 1)) - 1 + (digits >> dropped & 1)) >> dropped;
        /* The leading one, and any carry from rounding, add to the exponent. */
        return sign |
               (unsigned(kept) + (unsigned(exponent + subnormal_by + bias - 1) << FractionBits));
    }

    KGEN_NARROW_INLINE operator float() const
    {
        if constexpr (FractionBits == 7)
            return same_bits<float>(unsigned(__x) << 16);
#if defined(KGEN_HAS_FLOAT16)
        return same_bits<_Float16>(__x);
#else
        const unsigned size = __x & ~sign_bit, sign = (__x & sign_bit) << 16;
        const unsigned placed = sign | size << (23 - FractionBits);
        if (size >= infinity)
            return same_bits<float>(placed | 0x7f800000);
        /* Scaling corrects the bias, of subnormals too. */
        return same_bits<float>(placed) * same_bits<float>(unsigned(254 - bias) << 23);
#endif
    }

    /* A cast to an integer saturates. */
    template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer> &&
                                                      !std::is_same_v<Integer, bool>>>
    KGEN_NARROW_INLINE explicit operator Integer() const
    {
        return saturate<Integer>(float(*this));
    }

    /* Not made by a macro, where libclang before 17 cannot tell the operator. */
    friend KGEN_NARROW_INLINE Self operator+(Self a, Self b)
    {
        return Self(float(a) + float(b));
    }
    friend KGEN_NARROW_INLINE Self operator-(Self a, Self b)
    {
        return Self(float(a) - float(b));
    }
    friend KGEN_NARROW_INLINE Self operator*(Self a, Self b)
    {
        return Self(float(a) * float(b));
    }
    friend KGEN_NARROW_INLINE Self operator/(Self a, Self b)
    {
        return Self(float(a) / float(b));
    }
    friend KGEN_NARROW_INLINE Self &operator+=(Self &a, Self b)
    {
        return a = a + b;
    }
    friend KGEN_NARROW_INLINE Self &operator-=(Self &a, Self b)
    {
        return a = a - b;
    }
    friend KGEN_NARROW_INLINE Self &operator*=(Self &a, Self b)
    {
        return a = a * b;
    }
    friend KGEN_NARROW_INLINE Self &operator/=(Self &a, Self b)
    {
        return a = a / b;
    }

    friend KGEN_NARROW_INLINE Self operator+(Self a)
    {
        return a;
    }
    friend KGEN_NARROW_INLINE Self operator-(Self a)
    {
        return Self(-float(a));
    }
};

} // namespace kgen::narrow::classes

#endif

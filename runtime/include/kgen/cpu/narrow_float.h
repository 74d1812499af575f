/* What the cpu backend's __half and __nv_bfloat16 share: 16-bit floating point, rounded to nearest
 * even. Arithmetic is done in float, which has enough bits that rounding twice does no harm. */
#ifndef KGEN_CPU_NARROW_FLOAT_H
#define KGEN_CPU_NARROW_FLOAT_H

#include <kgen/device.h>

#include <type_traits>

#define KGEN_ANYWHERE __host__ __device__ inline

/* Apart, so that argument-dependent lookup finds nothing but the operators. */
namespace kgen::cpu::narrow
{

template <class Self, int FractionBits> struct NarrowFloat {
    static constexpr int bias = (1 << (14 - FractionBits)) - 1;
    static constexpr unsigned sign_bit = 0x8000, infinity = (2 * bias + 1) << FractionBits;

    unsigned short __x;

    NarrowFloat() = default;
    KGEN_ANYWHERE NarrowFloat(double value) : __x(uint16_t(encode(value))) {}

    static KGEN_ANYWHERE Self with_bits(unsigned short bits)
    {
        Self made;
        made.__x = bits;
        return made;
    }

    static KGEN_ANYWHERE unsigned encode(double value)
    {
        const auto bits = same_bits<uint64_t>(value);
        const unsigned sign = unsigned(bits >> 48) & sign_bit;
        const int exponent = int(bits >> 52 & 0x7ff) - 1023;
        if (exponent > bias)
            return exponent == 1024 && bits << 12 ? sign_bit - 1 : sign | infinity;

        const int subnormal_by = max(1 - bias - exponent, 0);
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

    KGEN_ANYWHERE operator float() const
    {
        const unsigned size = __x & ~sign_bit, sign = (__x & sign_bit) << 16;
        const unsigned placed = sign | size << (23 - FractionBits);
        if (size >= infinity)
            return same_bits<float>(placed | 0x7f800000);
        /* Scaling corrects the bias, of subnormals too. */
        return same_bits<float>(placed) * same_bits<float>(unsigned(254 - bias) << 23);
    }

    /* A cast to an integer saturates. */
    template <class Integer, class = std::enable_if_t<std::is_integral_v<Integer> &&
                                                      !std::is_same_v<Integer, bool>>>
    KGEN_ANYWHERE explicit operator Integer() const
    {
        return saturate<Integer>(truncf(float(*this)));
    }

    /* A NaN loses, and -0 is less than +0. */
    static KGEN_ANYWHERE Self extreme(Self a, Self b, bool is_least)
    {
        if (float(a) == float(b))
            return with_bits(is_least ? a.__x | b.__x : a.__x & b.__x);
        return Self(is_least ? fminf(a, b) : fmaxf(a, b));
    }

    /* The product is exact. An inexact sum is made odd, so that it never looks like a tie. */
    static KGEN_ANYWHERE Self fused(Self a, Self b, Self c)
    {
        const double product = double(a) * double(b), sum = product + double(c);
        const double rest = sum - product, error = (product - (sum - rest)) + (double(c) - rest);
        const bool nudge = fabs(error) > 0 && (same_bits<uint64_t>(sum) & 1) == 0;
        return Self(nudge ? nextafter(sum, error * HUGE_VAL) : sum);
    }

#define KGEN_OPERATOR(op)                                                                          \
    friend KGEN_ANYWHERE Self operator op(Self a, Self b)                                          \
    {                                                                                              \
        return Self(float(a) op float(b));                                                         \
    }                                                                                              \
    friend KGEN_ANYWHERE Self &operator op##=(Self &a, Self b)                                     \
    {                                                                                              \
        return a = a op b;                                                                         \
    }
    KGEN_OPERATOR(+)
    KGEN_OPERATOR(-)
    KGEN_OPERATOR(*)
    KGEN_OPERATOR(/)
#undef KGEN_OPERATOR

    friend KGEN_ANYWHERE Self operator+(Self a)
    {
        return a;
    }
    friend KGEN_ANYWHERE Self operator-(Self a)
    {
        return Self(-float(a));
    }
};

} // namespace kgen::cpu::narrow

#define KGEN_NARROW(Result, name, parameters, ...)                                                 \
    KGEN_ANYWHERE Result name parameters                                                           \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }

/* clang-format off */
#define KGEN_NARROW_OPERATOR(T, Pair, name, op)                                                    \
    KGEN_NARROW(T, __h##name, (T a, T b), a op b)                                                  \
    KGEN_NARROW(Pair, operator op, (Pair a, Pair b), {a.x op b.x, a.y op b.y})                     \
    KGEN_NARROW(Pair &, operator op##=, (Pair &a, Pair b), a = a op b)

/* The functions of type T and of its Pair, which conversions spell `name` and `name2`. */
#define KGEN_NARROW_FUNCTIONS(T, Pair, name)                                                       \
    KGEN_NARROW(T, __float2##name, (float a), a)                                                   \
    KGEN_NARROW(T, __float2##name##_rn, (float a), a)                                              \
    KGEN_NARROW(T, __double2##name, (double a), a)                                                 \
    KGEN_NARROW(T, __int2##name##_rn, (int a), a)                                                  \
    KGEN_NARROW(T, __uint2##name##_rn, (unsigned a), a)                                            \
    KGEN_NARROW(float, __##name##2float, (T a), a)                                                 \
    KGEN_NARROW(int, __##name##2int_rn, (T a), kgen::cpu::saturate<int>(rintf(a)))                 \
    KGEN_NARROW(int, __##name##2int_rz, (T a), kgen::cpu::saturate<int>(truncf(a)))                \
    KGEN_NARROW(T, __ushort_as_##name, (unsigned short a), T::with_bits(a))                        \
    KGEN_NARROW(T, __short_as_##name, (short a), T::with_bits(uint16_t(a)))                        \
    KGEN_NARROW(unsigned short, __##name##_as_ushort, (T a), a.__x)                                \
    KGEN_NARROW(short, __##name##_as_short, (T a), short(a.__x))                                   \
    KGEN_NARROW_OPERATOR(T, Pair, add, +)                                                          \
    KGEN_NARROW_OPERATOR(T, Pair, sub, -)                                                          \
    KGEN_NARROW_OPERATOR(T, Pair, mul, *)                                                          \
    KGEN_NARROW_OPERATOR(T, Pair, div, /)                                                          \
    KGEN_NARROW(T, __hfma, (T a, T b, T c), T::fused(a, b, c))                                     \
    KGEN_NARROW(T, __hneg, (T a), -a)                                                              \
    KGEN_NARROW(T, __habs, (T a), fabsf(a))                                                        \
    KGEN_NARROW(T, __hmin, (T a, T b), T::extreme(a, b, true))                                     \
    KGEN_NARROW(T, __hmax, (T a, T b), T::extreme(a, b, false))                                    \
    KGEN_NARROW(bool, __heq, (T a, T b), a == b)                                                   \
    KGEN_NARROW(bool, __hne, (T a, T b), a < b || a > b)                                           \
    KGEN_NARROW(bool, __hlt, (T a, T b), a < b)                                                    \
    KGEN_NARROW(bool, __hle, (T a, T b), a <= b)                                                   \
    KGEN_NARROW(bool, __hgt, (T a, T b), a > b)                                                    \
    KGEN_NARROW(bool, __hge, (T a, T b), a >= b)                                                   \
    KGEN_NARROW(bool, __hisnan, (T a), isnan(float(a)))                                            \
    KGEN_NARROW(int, __hisinf, (T a), isinf(float(a)) ? (float(a) < 0 ? -1 : 1) : 0)               \
    KGEN_NARROW(T, hsqrt, (T a), sqrtf(a))                                                         \
    KGEN_NARROW(T, hrsqrt, (T a), 1 / sqrt(double(a)))                                             \
    KGEN_NARROW(T, hrcp, (T a), 1 / float(a))                                                      \
    KGEN_NARROW(T, hexp, (T a), exp(double(a)))                                                    \
    KGEN_NARROW(T, hlog, (T a), log(double(a)))                                                    \
    KGEN_NARROW(T, hsin, (T a), sin(double(a)))                                                    \
    KGEN_NARROW(T, hcos, (T a), cos(double(a)))                                                    \
    KGEN_NARROW(Pair, make_##name##2, (T x, T y), {x, y})                                          \
    KGEN_NARROW(Pair, __halves2##name##2, (T x, T y), {x, y})                                      \
    KGEN_NARROW(Pair, __##name##2##name##2, (T a), {a, a})                                         \
    KGEN_NARROW(Pair, __floats2##name##2_rn, (float x, float y), {x, y})                           \
    KGEN_NARROW(Pair, __float2##name##2_rn, (float a), {a, a})                                     \
    KGEN_NARROW(Pair, __float22##name##2_rn, (float2 a), {a.x, a.y})                               \
    KGEN_NARROW(float2, __##name##22float2, (Pair a), {a.x, a.y})                                  \
    KGEN_NARROW(T, __low2##name, (Pair a), a.x)                                                    \
    KGEN_NARROW(T, __high2##name, (Pair a), a.y)                                                   \
    KGEN_NARROW(float, __low2float, (Pair a), a.x)                                                 \
    KGEN_NARROW(float, __high2float, (Pair a), a.y)                                                \
    KGEN_NARROW(Pair, __hadd2, (Pair a, Pair b), a + b)                                            \
    KGEN_NARROW(Pair, __hsub2, (Pair a, Pair b), a - b)                                            \
    KGEN_NARROW(Pair, __hmul2, (Pair a, Pair b), a * b)                                            \
    KGEN_NARROW(Pair, __h2div, (Pair a, Pair b), a / b)                                            \
    KGEN_NARROW(Pair, __hfma2, (Pair a, Pair b, Pair c),                                           \
                {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)})
/* clang-format on */

#endif

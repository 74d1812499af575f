/* CUDA's functions for the 16-bit ("narrow") floats __half and __nv_bfloat16. Each macro here
 * defines a list of functions for a type T and its two-element type Pair. `name` is the type's name
 * in conversions, as in __float2half.
 *
 * kgen's own types need every list. HIP's types need only the lists in which some version of HIP
 * lacks a function or gives another result. The includer must have defined __host__, __device__,
 * float2, and KGEN_NARROW_MARK, an attribute for each function. */
#ifndef KGEN_NARROW_FUNCTIONS_H
#define KGEN_NARROW_FUNCTIONS_H

#include <math.h>
#include <stdint.h>
#include <type_traits>

#include <kgen/device/conversions.h>

#define KGEN_NARROW_INLINE __host__ __device__ inline

namespace kgen::narrow
{

using device::same_bits;
using device::saturate;

/* An inexact result is made odd, so that it never looks like a tie when it is rounded again. */
KGEN_NARROW_INLINE float odd_float(double exact)
{
    const float rounded = float(exact);
    const double size = __builtin_fabs(double(rounded)), exact_size = __builtin_fabs(exact);
    const uint32_t lesser = same_bits<uint32_t>(rounded) - (size > exact_size);
    return same_bits<float>(lesser | (size > exact_size || size < exact_size));
}

/* The product of two narrow numbers is exact. An inexact sum is made odd too. */
KGEN_NARROW_INLINE float odd_fused(float a, float b, float c)
{
    const double product = double(a) * b, sum = product + c;
    const double rest = sum - product, error = (product - (sum - rest)) + (c - rest);
    const auto bits = same_bits<uint64_t>(sum);
    const bool is_too_large = (error < 0) == (sum > 0);
    return odd_float(error > 0 || error < 0 ? same_bits<double>((bits - is_too_large) | 1) : sum);
}

/* If one operand is NaN, the result is the other. -0 is less than +0. */
KGEN_NARROW_INLINE float extreme(float a, float b, bool is_least)
{
    const auto first = same_bits<uint32_t>(a), second = same_bits<uint32_t>(b);
    if (a == b)
        return same_bits<float>(is_least ? first | second : first & second);
    return is_least ? __builtin_fminf(a, b) : __builtin_fmaxf(a, b);
}

} // namespace kgen::narrow

#define KGEN_NARROW(Result, name, parameters, ...)                                                 \
    KGEN_NARROW_INLINE Result name parameters KGEN_NARROW_MARK                                     \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }

/* clang-format off */
#define KGEN_NARROW_OPERATOR(T, Pair, name, op)                                                    \
    KGEN_NARROW(T, __h##name, (T a, T b), a op b)                                                  \
    KGEN_NARROW(Pair, operator op, (Pair a, Pair b), {a.x op b.x, a.y op b.y})                     \
    KGEN_NARROW(Pair &, operator op##=, (Pair &a, Pair b), a = a op b)

/* What every HIP that has the type has too, with CUDA's results. */
#define KGEN_NARROW_BASICS(T, Pair, name)                                                          \
    KGEN_NARROW(T, __float2##name, (float a), a)                                                   \
    KGEN_NARROW(float, __##name##2float, (T a), a)                                                 \
    KGEN_NARROW_OPERATOR(T, Pair, add, +)                                                          \
    KGEN_NARROW_OPERATOR(T, Pair, sub, -)                                                          \
    KGEN_NARROW_OPERATOR(T, Pair, mul, *)                                                          \
    KGEN_NARROW_OPERATOR(T, Pair, div, /)                                                          \
    KGEN_NARROW(T, __hneg, (T a), -a)                                                              \
    KGEN_NARROW(T, __habs, (T a), fabsf(a))                                                        \
    KGEN_NARROW(bool, __heq, (T a, T b), a == b)                                                   \
    KGEN_NARROW(bool, __hlt, (T a, T b), a < b)                                                    \
    KGEN_NARROW(bool, __hle, (T a, T b), a <= b)                                                   \
    KGEN_NARROW(bool, __hgt, (T a, T b), a > b)                                                    \
    KGEN_NARROW(bool, __hge, (T a, T b), a >= b)                                                   \
    KGEN_NARROW(bool, __hisnan, (T a), __builtin_isnan(float(a)))                                  \
    KGEN_NARROW(T, hsqrt, (T a), sqrtf(a))                                                         \
    KGEN_NARROW(T, hrsqrt, (T a), 1 / sqrt(double(a)))                                             \
    KGEN_NARROW(T, hrcp, (T a), 1 / float(a))                                                      \
    KGEN_NARROW(T, hexp, (T a), exp(double(a)))                                                    \
    KGEN_NARROW(T, hlog, (T a), log(double(a)))                                                    \
    KGEN_NARROW(T, hsin, (T a), sin(double(a)))                                                    \
    KGEN_NARROW(T, hcos, (T a), cos(double(a)))                                                    \
    KGEN_NARROW(Pair, __hadd2, (Pair a, Pair b), a + b)                                            \
    KGEN_NARROW(Pair, __hsub2, (Pair a, Pair b), a - b)                                            \
    KGEN_NARROW(Pair, __hmul2, (Pair a, Pair b), a * b)                                            \
    KGEN_NARROW(Pair, __h2div, (Pair a, Pair b), a / b)

/* These use only the type's conversions to and from float, `narrowed` and `widened`. */
#define KGEN_NARROW_DERIVED(T, Pair, name, narrowed, widened)                                      \
    KGEN_NARROW(T, __float2##name##_rn, (float a), narrowed(a))                                    \
    KGEN_NARROW(T, __double2##name, (double a), narrowed(kgen::narrow::odd_float(a)))              \
    KGEN_NARROW(T, __int2##name##_rn, (int a), __double2##name(a))                                 \
    KGEN_NARROW(T, __uint2##name##_rn, (unsigned a), __double2##name(a))                           \
    KGEN_NARROW(int, __##name##2int_rn, (T a), kgen::narrow::saturate<int>(rintf(widened(a))))     \
    KGEN_NARROW(int, __##name##2int_rz, (T a), kgen::narrow::saturate<int>(widened(a)))            \
    KGEN_NARROW(T, __ushort_as_##name, (unsigned short a), kgen::narrow::same_bits<T>(a))          \
    KGEN_NARROW(T, __short_as_##name, (short a), kgen::narrow::same_bits<T>(a))                    \
    KGEN_NARROW(unsigned short, __##name##_as_ushort, (T a), kgen::narrow::same_bits<uint16_t>(a)) \
    KGEN_NARROW(short, __##name##_as_short, (T a), kgen::narrow::same_bits<short>(a))              \
    KGEN_NARROW(T, __hmin, (T a, T b), narrowed(kgen::narrow::extreme(widened(a), widened(b), 1))) \
    KGEN_NARROW(T, __hmax, (T a, T b), narrowed(kgen::narrow::extreme(widened(a), widened(b), 0))) \
    KGEN_NARROW(bool, __hne, (T a, T b), __hlt(a, b) || __hgt(a, b))                               \
    KGEN_NARROW(int, __hisinf, (T a), (widened(a) == INFINITY) - (widened(a) == -INFINITY))        \
    KGEN_NARROW(Pair, make_##name##2, (T x, T y), {x, y})                                          \
    KGEN_NARROW(Pair, __halves2##name##2, (T x, T y), {x, y})                                      \
    KGEN_NARROW(Pair, __##name##2##name##2, (T a), {a, a})                                         \
    KGEN_NARROW(Pair, __floats2##name##2_rn, (float x, float y), {narrowed(x), narrowed(y)})       \
    KGEN_NARROW(Pair, __float2##name##2_rn, (float a), {narrowed(a), narrowed(a)})                 \
    KGEN_NARROW(Pair, __float22##name##2_rn, (float2 a), {narrowed(a.x), narrowed(a.y)})           \
    KGEN_NARROW(float2, __##name##22float2, (Pair a), {widened(a.x), widened(a.y)})                \
    KGEN_NARROW(T, __low2##name, (Pair a), a.x)                                                    \
    KGEN_NARROW(T, __high2##name, (Pair a), a.y)                                                   \
    KGEN_NARROW(float, __low2float, (Pair a), widened(a.x))                                        \
    KGEN_NARROW(float, __high2float, (Pair a), widened(a.y))

/* Rounded once. */
#define KGEN_NARROW_FUSED(T, Pair, narrowed, widened)                                              \
    KGEN_NARROW(T, __hfma, (T a, T b, T c),                                                        \
                narrowed(kgen::narrow::odd_fused(widened(a), widened(b), widened(c))))             \
    KGEN_NARROW(Pair, __hfma2, (Pair a, Pair b, Pair c),                                           \
                {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)})

#define KGEN_NARROW_FUNCTIONS(T, Pair, name)                                                       \
    KGEN_NARROW_BASICS(T, Pair, name)                                                              \
    KGEN_NARROW_DERIVED(T, Pair, name, __float2##name, __##name##2float)                           \
    KGEN_NARROW_FUSED(T, Pair, __float2##name, __##name##2float)
/* clang-format on */

#endif

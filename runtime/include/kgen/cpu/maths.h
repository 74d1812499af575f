/* The maths functions and intrinsics of CUDA that the C library lacks, for the cpu backend. Part of
 * spellings.h.
 *
 * The fast, approximate intrinsics such as __expf call the accurate functions here. Names that a
 * newer C library or the program may also define are templates, so that those definitions take
 * priority. */
#ifndef KGEN_CPU_MATHS_H
#define KGEN_CPU_MATHS_H

#include <math.h>
#include <stdint.h>

#include <kgen/device/conversions.h>

#define KGEN_INTRINSIC(Result, name, parameters, ...)                                              \
    __device__ inline Result name parameters                                                       \
    {                                                                                              \
        return __VA_ARGS__;                                                                        \
    }
#define KGEN_LIBRARY(Result, name, parameters, ...)                                                \
    template <int = 0> KGEN_INTRINSIC(Result, name, parameters, __VA_ARGS__)
/* glibc declares these names, in this way, and does not export them. */
#define KGEN_FAST(Result, name, parameters, ...)                                                   \
    extern "C" KGEN_INTRINSIC(Result, name, parameters noexcept, __VA_ARGS__)

namespace kgen::cpu
{

using device::same_bits;
using device::saturate;

/* Folds the argument exactly, so that whole and half turns give exact zeros. */
__device__ inline double sine_of_half_turns(double x)
{
    const double folded = remainder(x, 2.0);
    const double sine = sin(M_PI * (fabs(folded) > 0.5 ? copysign(1.0, folded) - folded : folded));
    return sine == 0 ? copysign(0.0, x) : sine;
}

/* exp(x * x) * erfc(x). Where erfc would underflow, its continued fraction takes over. */
__device__ inline double scaled_erfc(double x)
{
    if (x < -27)
        return HUGE_VAL;
    if (!(x > 20))
        return exp(x * x) * (1 + fma(x, x, -(x * x))) * erfc(x);
    double fraction = x;
    for (int n = 12; n > 0; n--)
        fraction = x + 0.5 * n / fraction;
    return M_2_SQRTPI / 2 / fraction;
}

/* The x for which erf(x) is `y` and erfc(x) is `rest`; the smaller of the two is the exact one.
 * Both curves are concave here, so Newton's method cannot go astray. */
__device__ inline double invert_erf(double y, double rest)
{
    if (!(rest > 0))
        return rest == 0 ? HUGE_VAL : nan("");
    double x = y < rest ? y / M_2_SQRTPI : sqrt(-log(rest));
    for (int step = 0; step < 8; step++) {
        const double scaled = scaled_erfc(x);
        x += (y < rest ? (y - erf(x)) * exp(x * x) : (log(scaled) - x * x - log(rest)) * scaled) /
             M_2_SQRTPI;
    }
    return x;
}

__device__ inline double invert_erfc(double y)
{
    return y > 1 ? -invert_erf(y - 1, 2 - y) : invert_erf(1 - y, y);
}

/* The modified Bessel function of order 0 or 1, by its series, whose terms have one sign. */
__device__ inline double bessel_i(int order, double x)
{
    double term = order ? x / 2 : 1, sum = term;
    for (int n = 1; fabs(term) > fabs(sum) * 0x1p-60; n++) {
        term *= x / (2 * n) * (x / (2 * (n + order)));
        sum += term;
    }
    return isnan(x) ? x : sum;
}

__device__ inline unsigned long long reverse_bits(unsigned long long bits)
{
    bits = (bits & 0x5555555555555555) << 1 | (bits >> 1 & 0x5555555555555555);
    bits = (bits & 0x3333333333333333) << 2 | (bits >> 2 & 0x3333333333333333);
    bits = (bits & 0x0f0f0f0f0f0f0f0f) << 4 | (bits >> 4 & 0x0f0f0f0f0f0f0f0f);
    return __builtin_bswap64(bits);
}

__device__ inline unsigned pick_bytes(unsigned long long bytes, unsigned selector)
{
    unsigned picked = 0;
    for (int at = 0; at < 4; at++)
        picked |= unsigned(bytes >> (8 * (selector >> (4 * at) & 7)) & 0xff) << (8 * at);
    return picked;
}

__device__ inline unsigned long long join(unsigned high, unsigned low)
{
    return static_cast<unsigned long long>(high) << 32 | low;
}

} // namespace kgen::cpu

/* min and max of numbers of any two types. As with fmin and fmax, a NaN operand is ignored. */
#define KGEN_EXTREME(name, beats)                                                                  \
    template <class A, class B, class T = decltype(A() + B()),                                     \
              class = decltype(static_cast<double>(T()))>                                          \
    __host__ __device__ inline T name(A first, B second)                                           \
    {                                                                                              \
        const T a = T(first), b = T(second);                                                       \
        return b beats a || a != a ? b : a;                                                        \
    }
KGEN_EXTREME(min, <) // NOLINT(misc-redundant-expression)
KGEN_EXTREME(max, >) // NOLINT(misc-redundant-expression)
#undef KGEN_EXTREME

/* clang-format off */
KGEN_LIBRARY(unsigned, umin, (unsigned a, unsigned b), min(a, b))
KGEN_LIBRARY(unsigned, umax, (unsigned a, unsigned b), max(a, b))
KGEN_LIBRARY(long long, llmin, (long long a, long long b), min(a, b))
KGEN_LIBRARY(long long, llmax, (long long a, long long b), max(a, b))
KGEN_LIBRARY(unsigned long long, ullmin, (unsigned long long a, unsigned long long b), min(a, b))
KGEN_LIBRARY(unsigned long long, ullmax, (unsigned long long a, unsigned long long b), max(a, b))

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define KGEN_REAL_FUNCTIONS(T, f)                                                                  \
    KGEN_LIBRARY(T, rsqrt##f, (T x), 1 / sqrt##f(x))                                               \
    KGEN_LIBRARY(T, rcbrt##f, (T x), 1 / cbrt##f(x))                                               \
    KGEN_LIBRARY(T, rhypot##f, (T x, T y), 1 / hypot##f(x, y))                                     \
    KGEN_LIBRARY(T, norm3d##f, (T x, T y, T z), hypot##f(hypot##f(x, y), z))                       \
    KGEN_LIBRARY(T, rnorm3d##f, (T x, T y, T z), 1 / norm3d##f(x, y, z))                           \
    KGEN_LIBRARY(T, norm4d##f, (T x, T y, T z, T w), hypot##f(hypot##f(x, y), hypot##f(z, w)))     \
    KGEN_LIBRARY(T, rnorm4d##f, (T x, T y, T z, T w), 1 / norm4d##f(x, y, z, w))                   \
    KGEN_LIBRARY(T, normcdf##f, (T x), T(erfc(-double(x) * M_SQRT1_2) / 2))                        \
    KGEN_LIBRARY(T, erfcx##f, (T x), T(kgen::cpu::scaled_erfc(x)))                                 \
    KGEN_LIBRARY(T, erfinv##f, (T x),                                                              \
                 T(copysign(kgen::cpu::invert_erf(fabs(x), 1.0 - fabs(x)), double(x))))            \
    KGEN_LIBRARY(T, erfcinv##f, (T x), T(kgen::cpu::invert_erfc(x)))                               \
    KGEN_LIBRARY(T, normcdfinv##f, (T x), T(0 - M_SQRT2 * kgen::cpu::invert_erfc(2.0 * x)))        \
    KGEN_LIBRARY(T, cyl_bessel_i0##f, (T x), T(kgen::cpu::bessel_i(0, x)))                         \
    KGEN_LIBRARY(T, cyl_bessel_i1##f, (T x), T(kgen::cpu::bessel_i(1, x)))                         \
    KGEN_LIBRARY(T, sinpi##f, (T x), T(kgen::cpu::sine_of_half_turns(x)))                          \
    KGEN_LIBRARY(T, cospi##f, (T x), T(sinpi(0.5 - fabs(remainder(double(x), 2.0)))))              \
    KGEN_LIBRARY(void, sincospi##f, (T x, T *s, T *c), void((*s = sinpi##f(x), *c = cospi##f(x))))
// NOLINTEND(bugprone-macro-parentheses)
KGEN_REAL_FUNCTIONS(double, )
KGEN_REAL_FUNCTIONS(float, f)
#undef KGEN_REAL_FUNCTIONS

KGEN_FAST(float, __expf, (float x), expf(x))
KGEN_FAST(float, __exp10f, (float x), powf(10, x))
KGEN_FAST(float, __logf, (float x), logf(x))
KGEN_FAST(float, __log2f, (float x), log2f(x))
KGEN_FAST(float, __log10f, (float x), log10f(x))
KGEN_FAST(float, __powf, (float x, float y), x < 0 ? nanf("") : powf(x, y))
KGEN_FAST(float, __sinf, (float x), sinf(x))
KGEN_FAST(float, __cosf, (float x), cosf(x))
KGEN_FAST(float, __tanf, (float x), tanf(x))
KGEN_FAST(void, __sincosf, (float x, float *s, float *c), void((*s = sinf(x), *c = cosf(x))))

KGEN_LIBRARY(float, fdividef, (float x, float y), x / y)
KGEN_INTRINSIC(float, __fdividef, (float x, float y), fabsf(y) > 0x1p126f ? x * (1 / y * 0) : x / y)
KGEN_INTRINSIC(float, __saturatef, (float x), x > 1 ? 1 : x > 0 ? x : 0)
KGEN_INTRINSIC(float, __frsqrt_rn, (float x), float(1 / sqrt(double(x))))
KGEN_INTRINSIC(float, __fmaf_rn, (float x, float y, float z), fmaf(x, y, z))
KGEN_INTRINSIC(double, __fma_rn, (double x, double y, double z), fma(x, y, z))

#define KGEN_ARITHMETIC(T, f)                                                                      \
    KGEN_INTRINSIC(T, __##f##add_rn, (T x, T y), x + y)                                            \
    KGEN_INTRINSIC(T, __##f##sub_rn, (T x, T y), x - y)                                            \
    KGEN_INTRINSIC(T, __##f##mul_rn, (T x, T y), x * y)                                            \
    KGEN_INTRINSIC(T, __##f##div_rn, (T x, T y), x / y)                                            \
    KGEN_INTRINSIC(T, __##f##rcp_rn, (T x), 1 / x)                                                 \
    KGEN_INTRINSIC(T, __##f##sqrt_rn, (T x), sqrt(x))
KGEN_ARITHMETIC(float, f)
KGEN_ARITHMETIC(double, d)
#undef KGEN_ARITHMETIC

#define KGEN_CONVERSIONS(T, name, I)                                                               \
    KGEN_INTRINSIC(I, __##T##2##name##_rn, (T x), kgen::cpu::saturate<I>(rint(x)))                 \
    KGEN_INTRINSIC(I, __##T##2##name##_rz, (T x), kgen::cpu::saturate<I>(trunc(x)))                \
    KGEN_INTRINSIC(I, __##T##2##name##_ru, (T x), kgen::cpu::saturate<I>(ceil(x)))                 \
    KGEN_INTRINSIC(I, __##T##2##name##_rd, (T x), kgen::cpu::saturate<I>(floor(x)))                \
    KGEN_INTRINSIC(T, __##name##2##T##_rn, (I x), T(x))
KGEN_CONVERSIONS(float, int, int)
KGEN_CONVERSIONS(float, uint, unsigned)
KGEN_CONVERSIONS(float, ll, long long)
KGEN_CONVERSIONS(float, ull, unsigned long long)
KGEN_CONVERSIONS(double, int, int)
KGEN_CONVERSIONS(double, uint, unsigned)
KGEN_CONVERSIONS(double, ll, long long)
KGEN_CONVERSIONS(double, ull, unsigned long long)
#undef KGEN_CONVERSIONS
KGEN_INTRINSIC(float, __double2float_rn, (double x), float(x))

KGEN_INTRINSIC(int, __float_as_int, (float x), kgen::cpu::same_bits<int>(x))
KGEN_INTRINSIC(unsigned, __float_as_uint, (float x), kgen::cpu::same_bits<unsigned>(x))
KGEN_INTRINSIC(float, __int_as_float, (int x), kgen::cpu::same_bits<float>(x))
KGEN_INTRINSIC(float, __uint_as_float, (unsigned x), kgen::cpu::same_bits<float>(x))
KGEN_INTRINSIC(long long, __double_as_longlong, (double x), kgen::cpu::same_bits<long long>(x))
KGEN_INTRINSIC(double, __longlong_as_double, (long long x), kgen::cpu::same_bits<double>(x))
KGEN_INTRINSIC(int, __double2hiint, (double x), int(__double_as_longlong(x) >> 32))
KGEN_INTRINSIC(int, __double2loint, (double x), int(__double_as_longlong(x)))
KGEN_INTRINSIC(double, __hiloint2double, (int high, int low),
               kgen::cpu::same_bits<double>(kgen::cpu::join(unsigned(high), unsigned(low))))

KGEN_INTRINSIC(int, __popc, (unsigned x), __builtin_popcount(x))
KGEN_INTRINSIC(int, __popcll, (unsigned long long x), __builtin_popcountll(x))
KGEN_INTRINSIC(int, __ffs, (int x), __builtin_ffs(x))
KGEN_INTRINSIC(int, __ffsll, (long long x), __builtin_ffsll(x))
KGEN_INTRINSIC(int, __clz, (int x), x ? __builtin_clz(unsigned(x)) : 32)
KGEN_INTRINSIC(int, __clzll, (long long x), x ? __builtin_clzll(uint64_t(x)) : 64)
KGEN_INTRINSIC(unsigned, __brev, (unsigned x), unsigned(kgen::cpu::reverse_bits(x) >> 32))
KGEN_INTRINSIC(unsigned long long, __brevll, (unsigned long long x), kgen::cpu::reverse_bits(x))
KGEN_INTRINSIC(unsigned, __byte_perm, (unsigned low, unsigned high, unsigned selector),
               kgen::cpu::pick_bytes(kgen::cpu::join(high, low), selector))
KGEN_INTRINSIC(unsigned, __funnelshift_l, (unsigned low, unsigned high, unsigned shift),
               unsigned(kgen::cpu::join(high, low) << (shift & 31) >> 32))
KGEN_INTRINSIC(unsigned, __funnelshift_r, (unsigned low, unsigned high, unsigned shift),
               unsigned(kgen::cpu::join(high, low) >> (shift & 31)))
KGEN_INTRINSIC(int, __mul24, (int x, int y),
               int(unsigned(int(unsigned(x) << 8) >> 8) * unsigned(int(unsigned(y) << 8) >> 8)))
KGEN_INTRINSIC(unsigned, __umul24, (unsigned x, unsigned y), (x & 0xffffff) * (y & 0xffffff))
KGEN_INTRINSIC(int, __mulhi, (int x, int y), int(int64_t(x) * y >> 32))
KGEN_INTRINSIC(unsigned, __umulhi, (unsigned x, unsigned y), unsigned(uint64_t(x) * y >> 32))
KGEN_INTRINSIC(long long, __mul64hi, (long long x, long long y), int64_t(__int128_t(x) * y >> 64))
KGEN_INTRINSIC(unsigned long long, __umul64hi, (unsigned long long x, unsigned long long y),
               uint64_t(__uint128_t(x) * y >> 64))
KGEN_INTRINSIC(unsigned, __sad, (int x, int y, unsigned sum),
               unsigned(max(x, y)) - unsigned(min(x, y)) + sum)
KGEN_INTRINSIC(unsigned, __usad, (unsigned x, unsigned y, unsigned sum), max(x, y) - min(x, y) + sum)
KGEN_INTRINSIC(void, __trap, (), __builtin_trap())
/* clang-format on */

#undef KGEN_FAST
#undef KGEN_LIBRARY
#undef KGEN_INTRINSIC

#endif

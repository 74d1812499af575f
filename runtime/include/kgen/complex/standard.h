/* Replaces <complex.h> in a generated source. It defines C's names, such as I and csqrt, for the
 * class in number.h.
 *
 * The host calls its C library. A device, and the emulator, call functions.h. The input's macros
 * are already defined when this is read, so every other name here has kgen's prefix. */
#ifndef KGEN_COMPLEX_STANDARD_H
#define KGEN_COMPLEX_STANDARD_H

/* What <complex.h> means to C++. */
#if defined(KGEN_COMPLEX_IN_CXX)
#include <complex>
#endif

/* The generator replaces the word together with its type; this is for `#ifdef complex`. */
#ifndef complex
#define complex complex
#endif
#define _Complex_I (kgen_z<float>(0, 1))
#undef I
#define I _Complex_I
#define CMPLX(x, y) (kgen_z<double>(double(x), double(y)))
#define CMPLXF(x, y) (kgen_z<float>(float(x), float(y)))
#define CMPLXL(x, y) (kgen_z<long double>((long double)(x), (long double)(y)))

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names
#define KGEN_ON_LIBRARY(name, suffix, ...) __builtin_##name##suffix(__VA_ARGS__)
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__) || defined(KGEN_EMULATE) ||          \
    defined(KGEN_ON_AMD)
#define KGEN_ON_EITHER(name, suffix, ...) kgen_complex::name(__VA_ARGS__)
#else
#define KGEN_ON_EITHER KGEN_ON_LIBRARY
#endif

#define KGEN_UNARY(marks, call, T, suffix, name)                                                   \
    marks kgen_z<T> name##suffix(kgen_z<T> kgen_a)                                                 \
    {                                                                                              \
        return call(name, suffix, kgen_a);                                                         \
    }

/* clang-format off */
#define KGEN_FUNCTIONS(marks, call, T, suffix)                                                     \
    marks constexpr T creal##suffix(kgen_z<T> kgen_a) { return +*kgen_a; }                         \
    marks constexpr T cimag##suffix(kgen_z<T> kgen_a) { return -*kgen_a; }                         \
    marks constexpr kgen_z<T> conj##suffix(kgen_z<T> kgen_a) { return ~kgen_a; }                   \
    marks T cabs##suffix(kgen_z<T> kgen_a) { return call(cabs, suffix, kgen_a); }                  \
    marks T carg##suffix(kgen_z<T> kgen_a) { return call(carg, suffix, kgen_a); }                  \
    marks kgen_z<T> cpow##suffix(kgen_z<T> kgen_a, kgen_z<T> kgen_b)                               \
    {                                                                                              \
        return call(cpow, suffix, kgen_a, kgen_b);                                                 \
    }                                                                                              \
    KGEN_UNARY(marks, call, T, suffix, cproj)  KGEN_UNARY(marks, call, T, suffix, csqrt)           \
    KGEN_UNARY(marks, call, T, suffix, cexp)   KGEN_UNARY(marks, call, T, suffix, clog)            \
    KGEN_UNARY(marks, call, T, suffix, csin)   KGEN_UNARY(marks, call, T, suffix, csinh)           \
    KGEN_UNARY(marks, call, T, suffix, ccos)   KGEN_UNARY(marks, call, T, suffix, ccosh)           \
    KGEN_UNARY(marks, call, T, suffix, ctan)   KGEN_UNARY(marks, call, T, suffix, ctanh)           \
    KGEN_UNARY(marks, call, T, suffix, casin)  KGEN_UNARY(marks, call, T, suffix, casinh)          \
    KGEN_UNARY(marks, call, T, suffix, cacos)  KGEN_UNARY(marks, call, T, suffix, cacosh)          \
    KGEN_UNARY(marks, call, T, suffix, catan)  KGEN_UNARY(marks, call, T, suffix, catanh)
/* clang-format on */
// NOLINTEND(bugprone-macro-parentheses)

extern "C++" {
KGEN_FUNCTIONS(KGEN_COMPLEX_INLINE, KGEN_ON_EITHER, double, )
KGEN_FUNCTIONS(KGEN_COMPLEX_INLINE, KGEN_ON_EITHER, float, f)
KGEN_FUNCTIONS(inline, KGEN_ON_LIBRARY, long double, l)
}

#undef KGEN_FUNCTIONS
#undef KGEN_UNARY
#undef KGEN_ON_EITHER
#undef KGEN_ON_LIBRARY

#endif

/* Replaces <tgmath.h> in a generated source that uses complex numbers. C++ already overloads the
 * real functions, and this adds the complex overloads, so that sqrt(z) calls csqrt(z). It also
 * overloads creal, cimag, carg, conj and cproj, which <complex.h> declares only for double. */
#ifndef KGEN_COMPLEX_GENERIC_H
#define KGEN_COMPLEX_GENERIC_H

#include <kgen/complex/standard.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names
#define KGEN_OVERLOAD(marks, name, T, function)                                                    \
    marks auto name(kgen_z<T> kgen_a)                                                              \
    {                                                                                              \
        return function(kgen_a);                                                                   \
    }
#define KGEN_OTHER_SIZES(name, function)                                                           \
    KGEN_OVERLOAD(KGEN_COMPLEX_INLINE, name, float, function##f)                                   \
    KGEN_OVERLOAD(inline, name, long double, function##l)
#define KGEN_GENERIC(name, function)                                                               \
    KGEN_OVERLOAD(KGEN_COMPLEX_INLINE, name, double, function)                                     \
    KGEN_OTHER_SIZES(name, function)
/* A real argument counts as complex, and an integer as a double. */
#define KGEN_COMPLEX_ONLY(name)                                                                    \
    KGEN_OTHER_SIZES(name, name)                                                                   \
    template <class kgen_A, kgen_complex::if_real<kgen_A> = 0>                                     \
    KGEN_COMPLEX_INLINE auto name(kgen_A kgen_a)                                                   \
    {                                                                                              \
        return name(kgen_z<kgen_complex::floating<kgen_A>>(kgen_a));                               \
    }
// NOLINTEND(bugprone-macro-parentheses)

extern "C++" {
KGEN_GENERIC(fabs, cabs)
KGEN_GENERIC(sqrt, csqrt)
KGEN_GENERIC(exp, cexp)
KGEN_GENERIC(log, clog)
KGEN_GENERIC(sin, csin)
KGEN_GENERIC(cos, ccos)
KGEN_GENERIC(tan, ctan)
KGEN_GENERIC(asin, casin)
KGEN_GENERIC(acos, cacos)
KGEN_GENERIC(atan, catan)
KGEN_GENERIC(sinh, csinh)
KGEN_GENERIC(cosh, ccosh)
KGEN_GENERIC(tanh, ctanh)
KGEN_GENERIC(asinh, casinh)
KGEN_GENERIC(acosh, cacosh)
KGEN_GENERIC(atanh, catanh)
KGEN_COMPLEX_ONLY(creal)
KGEN_COMPLEX_ONLY(cimag)
KGEN_COMPLEX_ONLY(carg)
KGEN_COMPLEX_ONLY(conj)
KGEN_COMPLEX_ONLY(cproj)

template <class kgen_A, class kgen_B, class = kgen_complex::common<kgen_A, kgen_B>>
KGEN_COMPLEX_INLINE auto pow(kgen_A kgen_a, kgen_B kgen_b)
{
    using kgen_T = decltype(kgen_complex::floating<kgen_A>() + kgen_complex::floating<kgen_B>());
    return exp(kgen_z<kgen_T>(kgen_b) * log(kgen_z<kgen_T>(kgen_a)));
}
}

#undef KGEN_COMPLEX_ONLY
#undef KGEN_GENERIC
#undef KGEN_OTHER_SIZES
#undef KGEN_OVERLOAD

#endif

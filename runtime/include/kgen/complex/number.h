/* kgen_z<double>, which stands for `double complex` in a generated source.
 *
 * nvcc can copy the built-in type, but drops any kernel that computes with it, and C++ lacks some
 * of C's conversions. So the generator writes this class in its place (generator/clang/complex.h).
 * It is laid out and passed as the built-in type is, and its operators follow Annex G of C.
 * The operators are global, so that the generator takes them for plain arithmetic. */
#ifndef KGEN_COMPLEX_NUMBER_H
#define KGEN_COMPLEX_NUMBER_H

#include <kgen/device.h>

#include <limits>
#include <type_traits>

#define KGEN_COMPLEX(real) kgen_z<real>
#define KGEN_COMPLEX_INLINE __host__ __device__ inline

#if defined(__NVCC__)
/* Host code may compute in long double. The generator refuses a kernel that does. */
#pragma nv_diagnostic push
#pragma nv_diag_suppress 20208
#endif

template <class T> struct kgen_z;

namespace kgen_complex
{

/* `real` is the type of a number's parts. What is not a number has none. */
template <class T, class = void> struct traits {
};

template <class T> struct traits<T, std::enable_if_t<std::is_arithmetic_v<T>>> {
    using real = T;
    static constexpr bool is_complex = false;
};

template <class T>
struct traits<T, std::enable_if_t<std::is_enum_v<T>>> : traits<std::underlying_type_t<T>> {
};

template <class T> struct traits<kgen_z<T>> {
    using real = T;
    static constexpr bool is_complex = true;
};

/* A library's header may still hold the built-in types. */
template <> struct traits<float _Complex> : traits<kgen_z<float>> {
};
template <> struct traits<double _Complex> : traits<kgen_z<double>> {
};
template <> struct traits<long double _Complex> : traits<kgen_z<long double>> {
};

template <class T> using real_of = typename traits<T>::real;
template <class T> static constexpr bool is_complex = traits<T>::is_complex;
template <class T> using if_real = std::enable_if_t<!traits<T>::is_complex, int>;
template <class T> using if_complex = std::enable_if_t<traits<T>::is_complex, int>;
template <class T>
using floating = std::conditional_t<std::is_floating_point_v<real_of<T>>, real_of<T>, double>;

/* The type of the parts of a sum. One of the operands must be complex. */
template <class A, class B>
using common = std::enable_if_t<traits<A>::is_complex || traits<B>::is_complex,
                                decltype(real_of<A>() + real_of<B>())>;

/* C converts a complex number to a real one without a cast. A class that does so makes
 * `c ? z : 1.0` ambiguous, so the generator asks for it only where INPUT needs it. */
#if defined(KGEN_COMPLEX_CONVERTS_TO_REAL)
template <class T> static constexpr bool needs_no_cast = std::is_floating_point_v<T>;
#else
template <class T> static constexpr bool needs_no_cast = false;
#endif

/* `__real__ z` is written `+*z`, and `__imag__ z` is `-*z`, which bind as tightly. */
template <class T> struct parts {
    T *re, *im;

    KGEN_COMPLEX_INLINE constexpr T &operator+() const { return *re; }
    KGEN_COMPLEX_INLINE constexpr T &operator-() const { return *im; }
};

} // namespace kgen_complex

template <class T> struct kgen_z {
    T re, im;

    kgen_z() = default;
    KGEN_COMPLEX_INLINE constexpr kgen_z(T x, T y) : re(x), im(y) {}

    template <class U, kgen_complex::if_real<U> = 0>
    KGEN_COMPLEX_INLINE constexpr kgen_z(U x) : re(T(kgen_complex::real_of<U>(x))), im(0)
    {
    }

    template <class U> KGEN_COMPLEX_INLINE constexpr kgen_z(kgen_z<U> z) : re(T(z.re)), im(T(z.im))
    {
    }

    template <class U, kgen_complex::if_complex<U> = 0,
              std::enable_if_t<!std::is_class_v<U>, int> = 0>
    KGEN_COMPLEX_INLINE constexpr kgen_z(U z) : re(T(__real__ z)), im(T(__imag__ z))
    {
    }

    template <class U, kgen_complex::if_complex<U> = 0,
              std::enable_if_t<!std::is_class_v<U>, int> = 0>
    KGEN_COMPLEX_INLINE operator U() const
    {
        U z = {kgen_complex::real_of<U>(re), kgen_complex::real_of<U>(im)};
        return z;
    }

    template <class U, std::enable_if_t<kgen_complex::needs_no_cast<U>, bool> = true>
    KGEN_COMPLEX_INLINE constexpr operator U() const
    {
        return U(re);
    }

    template <class U, kgen_complex::if_real<U> = 0,
              std::enable_if_t<!kgen_complex::needs_no_cast<U>, bool> = true>
    KGEN_COMPLEX_INLINE constexpr explicit operator U() const
    {
        return U(re);
    }

    KGEN_COMPLEX_INLINE constexpr explicit operator bool() const { return re != 0 || im != 0; }

    KGEN_COMPLEX_INLINE constexpr kgen_complex::parts<T> operator*() { return {&re, &im}; }
    KGEN_COMPLEX_INLINE constexpr kgen_complex::parts<const T> operator*() const
    {
        return {&re, &im};
    }
};

/* These are constexpr, so that they can initialise a global, and so call no maths function. */
namespace kgen_complex
{

template <class T> static constexpr T infinity = std::numeric_limits<T>::infinity();
template <class T> static constexpr T largest = std::numeric_limits<T>::max();
template <class T> static constexpr T least = std::numeric_limits<T>::min();
template <class T> static constexpr T epsilon = std::numeric_limits<T>::epsilon();

template <class T> KGEN_COMPLEX_INLINE constexpr T magnitude(T x)
{
    return x < 0 ? -x : x;
}

template <class T> KGEN_COMPLEX_INLINE constexpr T larger_part(kgen_z<T> z)
{
    return magnitude(z.re) > magnitude(z.im) ? magnitude(z.re) : magnitude(z.im);
}

template <class T> KGEN_COMPLEX_INLINE constexpr bool is_nan(T x)
{
    return x != x; // NOLINT(misc-redundant-expression)
}

template <class T> KGEN_COMPLEX_INLINE constexpr bool is_infinite(T x)
{
    return magnitude(x) == infinity<T>;
}

/* Even if its other part is a NaN. */
template <class T> KGEN_COMPLEX_INLINE constexpr bool is_infinite(kgen_z<T> z)
{
    return is_infinite(z.re) || is_infinite(z.im);
}

template <class T> KGEN_COMPLEX_INLINE constexpr bool is_finite(kgen_z<T> z)
{
    return magnitude(z.re) < infinity<T> && magnitude(z.im) < infinity<T>;
}

template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> scaled(kgen_z<T> z, T factor)
{
    return {z.re * factor, z.im * factor};
}

/* A finite number that points the same way. */
template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> direction(kgen_z<T> z)
{
    const T keep = is_infinite(z) ? 0 : 1;
    return {is_infinite(z.re) ? T(z.re < 0 ? -1 : 1) : (is_nan(z.re) ? 0 : z.re * keep),
            is_infinite(z.im) ? T(z.im < 0 ? -1 : 1) : (is_nan(z.im) ? 0 : z.im * keep)};
}

template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> plain_product(kgen_z<T> a, kgen_z<T> b)
{
    return {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> product(kgen_z<T> a, kgen_z<T> b)
{
    const kgen_z<T> z = plain_product(a, b);
    if (!is_nan(z.re) || !is_nan(z.im))
        return z;
    const bool is_unbounded = is_infinite(a) || is_infinite(b) ||
                              is_infinite(larger_part(direction(a)) * larger_part(direction(b)));
    return is_unbounded ? scaled(plain_product(direction(a), direction(b)), infinity<T>) : z;
}

/* A power of two that moves the number away from both ends of the range. */
template <class T> KGEN_COMPLEX_INLINE constexpr T safe_scale(kgen_z<T> z)
{
    const T size = larger_part(z);
    if (size > largest<T> / 2)
        return T(0.25);
    return size < least<T> / epsilon<T> ? 1 / (epsilon<T> * epsilon<T>) : 1;
}

/* Smith's method, which never squares the divisor. Its real part must be the larger one. */
template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> smith_quotient(kgen_z<T> a, kgen_z<T> b)
{
    const T ratio = b.im / b.re, divisor = b.re + b.im * ratio;
    if (b.im != 0 && magnitude(ratio) < least<T> && magnitude(b.re) >= 1)
        return {(a.re + b.im * (a.im / b.re)) / divisor, (a.im - b.im * (a.re / b.re)) / divisor};
    return {(a.re + a.im * ratio) / divisor, (a.im - a.re * ratio) / divisor};
}

template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> quotient(kgen_z<T> a, kgen_z<T> b)
{
    if (!b)
        return scaled(a, 1 / b.re);
    const T above = safe_scale(a), below = safe_scale(b);
    kgen_z<T> x = scaled(a, above), y = scaled(b, below);
    if (magnitude(b.re) < magnitude(b.im)) {
        x = {x.im, -x.re};
        y = {y.im, -y.re};
    }
    const kgen_z<T> z = scaled(smith_quotient(x, y), below / above);
    if (!is_nan(z.re) || !is_nan(z.im))
        return z;
    const kgen_z<T> way = plain_product(direction(a), direction(kgen_z<T>(b.re, -b.im)));
    if (is_infinite(a) && is_finite(b))
        return scaled(way, infinity<T>);
    return is_finite(a) && is_infinite(b) ? scaled(way, T(0)) : z;
}

} // namespace kgen_complex

/* A real operand has no imaginary part, not one that is zero: 2 * (inf + 1i) holds no NaN. */
#define KGEN_COMPLEX_OPERATOR(op, real_first, real_second, neither)                                \
    template <class A, class B, class T = kgen_complex::common<A, B>>                              \
    KGEN_COMPLEX_INLINE constexpr kgen_z<T> operator op(A first, B second)                         \
    {                                                                                              \
        const kgen_z<T> a = first, b = second;                                                     \
        if constexpr (!kgen_complex::is_complex<A>)                                                \
            return real_first;                                                                     \
        else                                                                                       \
            return kgen_complex::is_complex<B> ? (neither) : (real_second);                        \
    }                                                                                              \
    template <class A, class B, class = kgen_complex::common<A, B>>                                \
    KGEN_COMPLEX_INLINE constexpr A &operator op##=(A &target, B value)                            \
    {                                                                                              \
        const auto result = target op value;                                                       \
        if constexpr (kgen_complex::is_complex<A>)                                                 \
            return target = result;                                                                \
        else                                                                                       \
            return target = A(result);                                                             \
    }
KGEN_COMPLEX_OPERATOR(+, kgen_z<T>(a.re + b.re, b.im), kgen_z<T>(a.re + b.re, a.im),
                      kgen_z<T>(a.re + b.re, a.im + b.im))
KGEN_COMPLEX_OPERATOR(-, kgen_z<T>(a.re - b.re, -b.im), kgen_z<T>(a.re - b.re, a.im),
                      kgen_z<T>(a.re - b.re, a.im - b.im))
KGEN_COMPLEX_OPERATOR(*, kgen_complex::scaled(b, a.re), kgen_complex::scaled(a, b.re),
                      kgen_complex::product(a, b))
KGEN_COMPLEX_OPERATOR(/, kgen_complex::quotient(a, b), kgen_z<T>(a.re / b.re, a.im / b.re),
                      kgen_complex::quotient(a, b))
#undef KGEN_COMPLEX_OPERATOR

template <class A, class B, class T = kgen_complex::common<A, B>>
KGEN_COMPLEX_INLINE constexpr bool operator==(A first, B second)
{
    const kgen_z<T> a = first, b = second;
    return a.re == b.re && a.im == b.im;
}

template <class A, class B, class = kgen_complex::common<A, B>>
KGEN_COMPLEX_INLINE constexpr bool operator!=(A first, B second)
{
    return !(first == second);
}

template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> operator+(kgen_z<T> z)
{
    return z;
}

template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> operator-(kgen_z<T> z)
{
    return {-z.re, -z.im};
}

/* GNU C's conjugate, and its steps of the real part. */
template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> operator~(kgen_z<T> z)
{
    return {z.re, -z.im};
}

#define KGEN_COMPLEX_STEP(op)                                                                      \
    template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> &operator op(kgen_z<T> &z)          \
    {                                                                                              \
        op z.re;                                                                                   \
        return z;                                                                                  \
    }                                                                                              \
    template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> operator op(kgen_z<T> &z, int)      \
    {                                                                                              \
        return {z.re op, z.im};                                                                    \
    }
KGEN_COMPLEX_STEP(++)
KGEN_COMPLEX_STEP(--)
#undef KGEN_COMPLEX_STEP

/* For __builtin_complex. */
template <class T> KGEN_COMPLEX_INLINE constexpr kgen_z<T> kgen_z_of(T x, T y)
{
    return {x, y};
}

#if defined(__NVCC__)
#pragma nv_diagnostic pop
#endif

#endif

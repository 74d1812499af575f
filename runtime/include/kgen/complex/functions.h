/* The functions of <complex.h> for a device, which has no library of them. The inverse functions
 * and tanh use Kahan's formulas; cuts, signed zeros and infinities follow Annex G of C.
 *
 * A generated source includes this before INPUT, whose macros could break it. The C names come
 * later, from <kgen/complex/standard.h>, where INPUT includes <complex.h>. */
#ifndef KGEN_COMPLEX_FUNCTIONS_H
#define KGEN_COMPLEX_FUNCTIONS_H

#include <kgen/complex/number.h>

#include <math.h>

#define KGEN_COMPLEX_FUNCTION(name)                                                                \
    template <class T> KGEN_COMPLEX_INLINE kgen_z<T> name(kgen_z<T> z)

namespace kgen_complex
{

/* Below this, exp does not overflow. */
template <class T> static constexpr T exp_limit = sizeof(T) == sizeof(float) ? 88 : 709;

KGEN_COMPLEX_FUNCTION(swapped)
{
    return {z.im, z.re};
}

/* z * exp(x), which may be finite where exp(x) is not. */
template <class T> KGEN_COMPLEX_INLINE kgen_z<T> times_exp(kgen_z<T> z, T x)
{
    if (!(x > exp_limit<T>))
        return scaled(z, exp(x));
    const T root = exp(x / 2);
    return scaled(scaled(z, root), root);
}

template <class T> KGEN_COMPLEX_INLINE T cabs(kgen_z<T> z)
{
    return hypot(z.re, z.im);
}

template <class T> KGEN_COMPLEX_INLINE T carg(kgen_z<T> z)
{
    return atan2(z.im, z.re);
}

KGEN_COMPLEX_FUNCTION(cproj)
{
    return is_infinite(z) ? kgen_z<T>(infinity<T>, copysign(T(0), z.im)) : z;
}

KGEN_COMPLEX_FUNCTION(cexp)
{
    if (z.im == 0)
        return {exp(z.re), z.im};
    if (is_infinite(z.re) && !(fabs(z.im) < infinity<T>))
        return z.re < 0 ? kgen_z<T>(0, copysign(T(0), z.im)) : kgen_z<T>(z.re, z.im - z.im);
    return times_exp(kgen_z<T>(cos(z.im), sin(z.im)), z.re);
}

KGEN_COMPLEX_FUNCTION(clog)
{
    const T large = larger_part(z), small = fmin(fabs(z.re), fabs(z.im)), scale = safe_scale(z);
    if (is_finite(z) && large > T(0.5) && large < 2)
        return {log1p(fma(large - 1, large + 1, small * small)) / 2, carg(z)};
    return {log(cabs(scaled(z, scale))) - (scale == 1 ? 0 : log(scale)), carg(z)};
}

template <class T> KGEN_COMPLEX_INLINE kgen_z<T> cpow(kgen_z<T> base, kgen_z<T> exponent)
{
    return cexp(exponent * clog(base));
}

KGEN_COMPLEX_FUNCTION(csqrt)
{
    if (is_infinite(z.im) || !z)
        return {fabs(z.im), z.im};
    const T scale = safe_scale(z);
    const T large = is_infinite(z.re)
                        ? infinity<T>
                        : sqrt((fabs(z.re * scale) + cabs(scaled(z, scale))) / 2) / sqrt(scale);
    const T small = z.im / (2 * large);
    return z.re < 0 ? kgen_z<T>(fabs(small), copysign(large, z.im)) : kgen_z<T>(large, small);
}

/* sinh(z) if `is_odd`, else cosh(z). */
template <class T> KGEN_COMPLEX_INLINE kgen_z<T> hyperbolic(kgen_z<T> z, bool is_odd)
{
    const T sign = copysign(T(1), z.re);
    if (z.im == 0)
        return is_odd ? kgen_z<T>(sinh(z.re), z.im) : kgen_z<T>(cosh(z.re), sign * z.im);
    const T c = cos(z.im), s = sin(z.im);
    if (is_nan(c) && is_infinite(z.re))
        return {infinity<T>, c};
    if (is_nan(c) && z.re == 0)
        return is_odd ? kgen_z<T>(z.re, c) : kgen_z<T>(c, z.re);
    if (fabs(z.re) > exp_limit<T>)
        return times_exp(is_odd ? kgen_z<T>(sign * c / 2, s / 2) : kgen_z<T>(c / 2, sign * s / 2),
                         fabs(z.re));
    return is_odd ? kgen_z<T>(sinh(z.re) * c, cosh(z.re) * s)
                  : kgen_z<T>(cosh(z.re) * c, sinh(z.re) * s);
}

KGEN_COMPLEX_FUNCTION(csinh)
{
    return hyperbolic(z, true);
}

KGEN_COMPLEX_FUNCTION(ccosh)
{
    return hyperbolic(z, false);
}

KGEN_COMPLEX_FUNCTION(ctanh)
{
    if (z.im == 0)
        return {tanh(z.re), z.im};
    const T t = tan(z.im), secant2 = 1 + t * t;
    if (is_nan(t))
        return is_infinite(z.re) ? kgen_z<T>(copysign(T(1), z.re), 0)
                                 : kgen_z<T>(z.re == 0 ? z.re : t, t);
    if (fabs(z.re) > 20)
        return {copysign(T(1), z.re), 4 * t / secant2 * exp(-2 * fabs(z.re))};
    const T s = sinh(z.re), divisor = 1 + secant2 * s * s;
    return {secant2 * cosh(z.re) * s / divisor, t / divisor};
}

KGEN_COMPLEX_FUNCTION(csin)
{
    return swapped(csinh(swapped(z)));
}

KGEN_COMPLEX_FUNCTION(ccos)
{
    return ccosh(kgen_z<T>(-z.im, z.re));
}

KGEN_COMPLEX_FUNCTION(ctan)
{
    return swapped(ctanh(swapped(z)));
}

/* Whether z is so large that 1 - z rounds to -z. */
template <class T> KGEN_COMPLEX_INLINE bool is_remote(kgen_z<T> z)
{
    return cabs(z) > 1 / epsilon<T>;
}

KGEN_COMPLEX_FUNCTION(casin)
{
    if (is_remote(z))
        return {atan2(z.re, fabs(z.im)), copysign(clog(z).re + T(M_LN2), z.im)};
    if (z.re == 0)
        return {z.re, asinh(z.im)};
    const kgen_z<T> a = csqrt(1 - z), b = csqrt(1 + z);
    return {atan2(z.re, a.re * b.re - a.im * b.im), asinh(a.re * b.im - a.im * b.re)};
}

KGEN_COMPLEX_FUNCTION(cacos)
{
    if (is_remote(z))
        return {atan2(fabs(z.im), z.re), -copysign(clog(z).re + T(M_LN2), z.im)};
    if (z.re == 0)
        return {T(M_PI_2), -asinh(z.im)};
    const kgen_z<T> a = csqrt(1 - z), b = csqrt(1 + z);
    return {2 * atan2(a.re, b.re), asinh(b.re * a.im - b.im * a.re)};
}

KGEN_COMPLEX_FUNCTION(casinh)
{
    return swapped(casin(swapped(z)));
}

KGEN_COMPLEX_FUNCTION(cacosh)
{
    const kgen_z<T> angle = cacos(z);
    return {fabs(angle.im), copysign(angle.re, z.im)};
}

KGEN_COMPLEX_FUNCTION(catanh)
{
    const T x = fabs(z.re), y = z.im;
    if (is_remote(z)) {
        const T size = cabs(z);
        return {is_infinite(size) ? copysign(T(0), z.re) : z.re / size / size,
                is_nan(y) ? y : copysign(T(M_PI_2), y)};
    }
    if (x == 0)
        return {z.re, atan(y)};
    const T real = x == 1 && fabs(y) < epsilon<T> ? (T(M_LN2) - log(fabs(y))) / 2
                                                  : log1p(4 * x / ((1 - x) * (1 - x) + y * y)) / 4;
    return {copysign(real, z.re), atan2(2 * y, (1 - x) * (1 + x) - y * y) / 2};
}

KGEN_COMPLEX_FUNCTION(catan)
{
    return swapped(catanh(swapped(z)));
}

} // namespace kgen_complex

#undef KGEN_COMPLEX_FUNCTION

#endif

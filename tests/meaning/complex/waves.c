/* C's complex numbers in every place. main.c compiles this as C, for the expected results.
 * NOLINTFILE */
#include "waves.kgen.h"

#include "wave.h"

#include "detail/scalar.h"

static const double complex weights[] = {1 + 2 * I, 3, (1 - I) / (2 + I)};

static COMPLEX_OF(float) narrowed(double const complex z)
{
    return z;
}

#pragma kgen kernel
static void square(int i, double *pairs)
{
    double _Complex *z = (double _Complex *)pairs;
    z[i] = z[i] * z[i];
}

#pragma kgen kernel
static void axpy(int i, double complex a, float complex b, const scalar *x, double complex *y)
{
    y[i] += a * x[i] + b;
}

#pragma kgen kernel items(4)
static void staged(int i, const float complex *x, float complex *y)
{
    y[i] *= conjf(x[i]) + 1;
}

#pragma kgen kernel reduce(+: sum) reduce(*: product)
static void totals(int i, const scalar *x, double complex *sum, float complex *product)
{
    *sum += x[i] * conj(x[i / 2]);
    *product *= x[i] / cabs(x[i]);
}

#pragma kgen kernel
static void mixed(int i, Wave wave, scalar *all)
{
    scalar *out = all + i * MIXED_RESULTS, z = wave.samples[i], w = 0;
    __complex__ float f = narrowed(z);
    double real = 1;
    int whole = 3;
    *out++ = turned(z) + wave.gain * wave.phases[i % 2] + wave.tag;
    *out++ = SQUARE(z + 1) - weights[i % 3];
    *out++ = 2 * z + z * 3u - 4L / z + z / 2.5f - (1 - z) + (z - true);
    *out++ = f * 0.5 + f * z;
    *out++ = CMPLX(cimag(z), creal(z)) + CMPLXF(1, 2) + crealf(f) + creal(i);
    *out++ = -z + +z * ~z;
    *out++ = (z == w) + 2 * (z != f) + 4 * (w == 0) + 8 * !w + 16 * (z && i) + 32 * (1.0 != z);
    *out++ = i % 2 ? z : 0;
    *out++ = (double)z + (int)(z * 100) + (bool)(z - creal(z)) + (float)f;
    *out++ = (float complex)i + (double complex){2.5};
    __real__ w = __imag__ z;
    __imag__ w += 2 * __real__(z + 1);
    *out++ = w;
    *out++ = w += 1;
    *out++ = w -= f;
    *out++ = w *= 1.5;
    *out++ = w /= z;
    *out++ = f *= z;
    *out++ = real += z * conj(z);
    *out++ = whole *= z + 4;
    real = z * w;
    *out++ = real;
    *out++ = w++;
    *out++ = --w;
    *out++ = sizeof z + 100 * sizeof(f * 2) + 10000 * sizeof(f * 2.0) + 1000000 * sizeof(Wave);
    union {
        scalar whole;
        double parts[2];
    } both = {z};
    *out++ = both.parts[1];
    if (z)
        *out = cexp(2 * I * real);
}

/* clang-format off */
#define EVERY_FUNCTION(f)                                                                          \
    *out++ = z * w;        *out++ = z / w;        *out++ = cpow##f(z, w);                          \
    *out++ = cabs##f(z);   *out++ = carg##f(z);   *out++ = conj##f(z);   *out++ = cproj##f(z);     \
    *out++ = cexp##f(z);   *out++ = clog##f(z);   *out++ = csqrt##f(z);                            \
    *out++ = csin##f(z);   *out++ = ccos##f(z);   *out++ = ctan##f(z);                             \
    *out++ = csinh##f(z);  *out++ = ccosh##f(z);  *out++ = ctanh##f(z);                            \
    *out++ = casin##f(z);  *out++ = cacos##f(z);  *out++ = catan##f(z);                            \
    *out++ = casinh##f(z); *out++ = cacosh##f(z); *out++ = catanh##f(z)
/* clang-format on */

#pragma kgen kernel
static void functions(int i, const double complex *x, double complex *all)
{
    double complex z = x[2 * i], w = x[2 * i + 1], *out = all + i * FUNCTIONS;
    EVERY_FUNCTION();
}

#pragma kgen kernel
static void functionsf(int i, const double complex *x, double complex *all)
{
    float complex z = x[2 * i], w = x[2 * i + 1];
    double complex *out = all + i * FUNCTIONS;
    EVERY_FUNCTION(f);
}

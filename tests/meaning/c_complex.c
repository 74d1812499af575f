/* Complex numbers together with C's other conversions. NOLINTFILE */
// clang-format off
#include "c_arithmetic.h"

#ifdef __cplusplus
#include <complex>
typedef std::complex<double> number;
#else
#include <complex.h>
typedef double complex number;
#endif

#define PUT(...) (lines[n] = __LINE__, y[n++] = (double)(__VA_ARGS__))
#define BOTH(z) (PUT(creal(z)), PUT(cimag(z)))

#pragma kgen kernel
void evaluate(int n, struct inputs in, double *y, int *lines, int *count)
{
    const float x = in.x;
    const double tenth = 0.1 + in.zero;
    const enum colour k = in.zero, beyond = in.minus_one;
    const float complex w = x - I;
    number z = tenth + 2 * I, listed[] = {k - 1};
    BOTH(z * (k - 1)); BOTH(z * beyond); BOTH(listed[0]); PUT(creal(k - 1)); PUT(sizeof(z == w));
    BOTH(w * fabs(x) / 3); BOTH(cos(x) + I * sin(x)); PUT(cabs(w)); PUT(cos(crealf(w))); PUT(abs(creal(z)));
    BOTH(in.zero ? I : tenth); BOTH(in.zero ? z : w); BOTH(in.zero ? w : cos(x)); BOTH(in.zero ? z : k - 1);
    z += k - 1; BOTH(z);
    const double real = z;
    BOTH(in.zero ? z : real);
    *count = n;
}

double on_host(float x)
{
    return creal(x < 0 ? I : 0.1) + cos(x);
}

/* <tgmath.h> takes complex numbers, and a conditional may mix them with reals. NOLINTFILE */
#include <tgmath.h>

#pragma kgen symbol
double complex shift = 2 * I;

#pragma kgen kernel
void generic(int i, double complex *z)
{
    const float complex small = z[i];
    const double complex chosen = i ? z[i] : 0.5;
    z[i] = sqrt(chosen) + pow(z[i], 2) + fabs(small) + conj(3) + shift + sizeof exp(small) +
           sizeof creal(small);
}

/* What only C has, and structs. */
#include "plain.h"

#include <complex.h>
#include <stdlib.h>

/* Host code, which is no C++. */
int *make_counter(void)
{
    return calloc(1, sizeof(int));
}

/* Turns each value,
   and adds them up. */
#pragma kgen kernel reduce(+: sum)
void turn(int i, double complex by, const double complex *z, double complex *out, double *sum)
{
    out[i] = by * z[i];
    *sum += creal(out[i]);
}

#pragma kgen kernel index(j, i)
void transpose(int j, int i, int n, int m, const double in[n][m], double out[m][n])
{
    out[i][j] = in[j][i];
}

#pragma kgen kernel
void line(int i, struct line line, double *y)
{
    y[i] = line.sign * line.slope * i;
}

#pragma kgen kernel
void weigh(int i, const struct line *lines, double *y)
{
    y[i] = lines[i].sign * lines[i].slope;
}

/* Kernels whose accesses kgen understands, for the bounds check and the profile. */
#include "footprints.h"

#pragma kgen kernel
void increment(long i, int *x)
{
    x[i] += 1;
}

#pragma kgen kernel
void difference(long i, const int *x, int *y)
{
    y[i] = x[i + 1] - x[i - 1];
}

#pragma kgen kernel index(row, column)
void fill(long row, long column, int value, matrix view)
{
    view.data[row * view.columns + column] = value;
}

#pragma kgen kernel
void increment_some(long i, long count, const int *step, int *x)
{
    if (i < count)
        x[i] += step ? step[i] : 1;
}

#pragma kgen kernel
void gather(long i, const int *from, const int *x, int *y)
{
    y[i] = x[from[i]];
}

#pragma kgen kernel reduce(+: sum)
void total(long i, const int *x, long *sum)
{
    *sum += x[i];
}

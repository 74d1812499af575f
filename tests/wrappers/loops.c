#include "field.h"

#pragma kgen kernel
void triad(int i, float s, float *const a, const float b[], const float *c)
{
    a[i] = b[i] + s * c[i];
}

#pragma kgen kernel
void widen(long i, double *out, const unsigned char *in)
{
    out[i] = in[i];
}

#pragma kgen kernel reduce(+: sum)
void dot(int i, const float *x, const float *y, float *sum)
{
    *sum += x[i] * y[i];
}

#pragma kgen kernel index(k, j, i)
void smooth(int k, int j, int i, long n, float *restrict out, const float *restrict in)
{
    const long c = (k * n + j) * n + i;
    out[c] = in[c - 1] + in[c + 1] + in[c - n] + in[c + n] + in[c - n * n] + in[c + n * n];
}

/* nvcc would load the element of q that was just stored through the read-only cache. */
#pragma kgen kernel
void choose(int i, int s, int *out, int *q, const int *d)
{
    q[i] = s;
    out[i] = s & 4 ? q[i] : d[i];
}

#pragma kgen kernel
void choose_far(int i, int s, int *restrict out, int *restrict q, const int *restrict d)
{
    q[i] = s;
    out[i] = s & 4 ? q[i + s] : d[i + s];
}

#pragma kgen kernel
void clamp_edges(int i, int n, int *restrict out, int *restrict in)
{
    if (i > 0 && i < n - 1)
        out[i] = in[i - 1] + in[i + 1];
}

#pragma kgen kernel index(j, i)
void shift(int j, int i, struct field to, struct field from)
{
    to.cells[j * to.pitch + i] = from.cells[j * from.pitch + i + 1];
}

#pragma kgen kernel index(j, i)
void slope(int j, int i, int n, float *out, const float *in)
{
    out[j * n + i] = in[(j + 1) * n + i] - in[j * n + (i > 0 ? i - 1 : i)];
}

/* These two let a compiler move a load, so they must not start early. */
#pragma kgen kernel
void cached(int i, float *out, const float *in)
{
    out[i] = __ldg(in + i);
}

static void copy_one(int i, float *restrict out, const float *restrict in)
{
    out[i] = in[i];
}

#pragma kgen kernel
void promised(int i, float *out, const float *in)
{
    copy_one(i, out, in);
}

/* nvcc would take all three pointers for restrict, and drop the first store. */
#pragma kgen kernel
void partly(int i, int d, const float *restrict weights, struct field to, struct field from)
{
    to.cells[i] += 1;
    to.cells[i] += weights[d] * from.cells[d];
}

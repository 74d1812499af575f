#include <math.h>

#pragma kgen kernel
void saxpy(long i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

#pragma kgen kernel instance(rms_norm_f32: float) instance(rms_norm_f64: double)
template <class T> void rms_norm(long r, int n, T epsilon, const T *x, const T *weight, T *y)
{
    T squares = 0;
#pragma kgen lanes reduce(+: squares)
    for (int c = 0; c < n; c++)
        squares += x[r * n + c] * x[r * n + c];
    const T scale = 1 / sqrt(squares / T(n) + epsilon);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = x[r * n + c] * scale * weight[c];
}

#pragma kgen kernel
void products(long i, const float *a, const float *b, const float *c, const float *d,
              const float *e, const float *f, const float *g, const float *h, float *y)
{
    y[i] = a[i] * b[i] + c[i] * d[i] + e[i] * f[i] + g[i] * h[i];
}

// RMS norm and its gradients, for rows of n elements. T is the element type, and Real is the type
// of the arithmetic.
#include <cuda_bf16.h>
#include <math.h>

// Sets y = x / rms(x) * weight for row r, and keeps scale = 1 / rms(x) for the backward pass.
#pragma kgen kernel instance(forward_f32: float, float) instance(forward_f64: double, double) instance(forward_bf16: __nv_bfloat16, float)
template <class T, class Real>
void forward(long r, int n, Real epsilon, const T *x, const T *weight, T *y, Real *scale)
{
    Real squares = 0;
#pragma kgen lanes reduce(+: squares)
    for (int c = 0; c < n; c++)
        squares += Real(x[r * n + c]) * Real(x[r * n + c]);
    const Real inverse = 1 / sqrt(squares / Real(n) + epsilon);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = Real(x[r * n + c]) * inverse * Real(weight[c]);
    scale[r] = inverse;
}

// The gradient of row r of x, from that of y.
#pragma kgen kernel instance(dx_f32: float, float) instance(dx_f64: double, double) instance(dx_bf16: __nv_bfloat16, float)
template <class T, class Real>
void input_gradient(long r, int n, const T *x, const T *weight, const Real *scale, const T *dy,
                    T *dx)
{
    Real dot = 0;
#pragma kgen lanes reduce(+: dot)
    for (int c = 0; c < n; c++)
        dot += Real(dy[r * n + c]) * Real(weight[c]) * Real(x[r * n + c]);
    const Real inverse = scale[r];
    const Real pull = dot * inverse * inverse / Real(n);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        dx[r * n + c] =
            inverse * (Real(dy[r * n + c]) * Real(weight[c]) - Real(x[r * n + c]) * pull);
}

// The gradient of the weights: a sum down each column.
#pragma kgen kernel index(r, c) reduce(+: dw[c]) instance(dw_f32: float, float) instance(dw_f64: double, double) instance(dw_bf16: __nv_bfloat16, float)
template <class T, class Real>
void weight_gradient(long r, int c, int n, const T *x, const Real *scale, const T *dy, Real *dw)
{
    dw[c] += Real(dy[r * n + c]) * Real(x[r * n + c]) * scale[r];
}

// Everyday loops, written as a user would: no restrict, and no clause names a shape. suite.mk makes
// a second input from this one, in which the pointers are restrict.
#include <cuda_bf16.h>

// The pragma for a loop with these indices, in each of three types.
#define TEXT_OF(...) #__VA_ARGS__
// clang-format off
#define KERNEL(name, ...) _Pragma(TEXT_OF(kgen kernel index(__VA_ARGS__) \
    instance(name##_f64: double) instance(name##_f32: float) instance(name##_bf16: __nv_bfloat16)))
// clang-format on

// All loops take the same parameters, so that one driver runs them. A row is n elements long.
#define PARAMETERS int n, T s, T *a, const T *c, const T *d, const T *e, const T *f

template <class T> struct View {
    T *elements;
    __device__ T &operator()(int i) const { return elements[i]; }
};

template <class T> __device__ inline void add_scaled(int i, T s, T *x, const T *y, const T *z)
{
    x[i] = y[i] + s * z[i];
}

KERNEL(first_diff, i)
template <class T> __device__ void first_diff(int i, PARAMETERS)
{
    a[i] = c[i + 1] - c[i];
}

KERNEL(smooth_1d, i)
template <class T> __device__ void smooth_1d(int i, PARAMETERS)
{
    a[i] = T(0.33F) * (c[i - 1] + c[i] + c[i + 1]);
}

KERNEL(hydro_1d, i)
template <class T> __device__ void hydro_1d(int i, PARAMETERS)
{
    a[i] = s + c[i] * (s * d[i + 10] + s * d[i + 11]);
}

KERNEL(tridiag, i)
template <class T> __device__ void tridiag(int i, PARAMETERS)
{
    a[i] = c[i] * (d[i] - e[i - 1]);
}

KERNEL(fir_8, i)
template <class T> __device__ void fir_8(int i, PARAMETERS)
{
    T sum = 0;
    for (int tap = 0; tap < 8; tap++)
        sum += d[tap] * c[i + tap];
    a[i] = sum;
}

KERNEL(clamp, i)
template <class T> __device__ void clamp(int i, PARAMETERS)
{
    a[i] = c[i] * d[i];
    if (a[i] < s)
        a[i] = 0;
    if (e[i] > T(0.9F))
        a[i] = 0;
}

KERNEL(masked, i)
template <class T> __device__ void masked(int i, PARAMETERS)
{
    if (c[i] > T(0.3F))
        a[i] += d[i];
}

KERNEL(ramp, i)
template <class T> __device__ void ramp(int i, PARAMETERS)
{
    a[i] = c[i] + T(float(i) * 1e-8F);
}

KERNEL(helper, i)
template <class T> __device__ void helper(int i, PARAMETERS)
{
    add_scaled(i, s, a, c, d);
}

KERNEL(view, i)
template <class T> __device__ void view(int i, PARAMETERS)
{
    const View<T> x{a};
    const View<const T> y{c}, z{d};
    x(i) = y(i) + s * z(i);
}

KERNEL(bias_flat, i)
template <class T> __device__ void bias_flat(int i, PARAMETERS)
{
    a[i] = c[i] + d[i % n];
}

KERNEL(group_scale, i)
template <class T> __device__ void group_scale(int i, PARAMETERS)
{
    a[i] = c[i] * d[i / 32];
}

KERNEL(complex_mul, i)
template <class T> __device__ void complex_mul(int i, PARAMETERS)
{
    const T p = c[2 * i], q = c[2 * i + 1], u = d[2 * i], v = d[2 * i + 1];
    a[2 * i] = p * u - q * v;
    a[2 * i + 1] = p * v + q * u;
}

KERNEL(xyz_push, i)
template <class T> __device__ void xyz_push(int i, PARAMETERS)
{
    for (int axis = 0; axis < 3; axis++)
        a[3 * i + axis] += s * c[3 * i + axis];
}

KERNEL(box_axpy, j, i)
template <class T> __device__ void box_axpy(int j, int i, PARAMETERS)
{
    a[j * n + i] += s * c[j * n + i];
}

KERNEL(bias_2d, j, i)
template <class T> __device__ void bias_2d(int j, int i, PARAMETERS)
{
    a[j * n + i] = c[j * n + i] + d[i];
}

KERNEL(fdtd_e, j, i)
template <class T> __device__ void fdtd_e(int j, int i, PARAMETERS)
{
    a[j * n + i] -= s * (c[j * n + i] - c[(j - 1) * n + i]);
}

KERNEL(fdtd_h, j, i)
template <class T> __device__ void fdtd_h(int j, int i, PARAMETERS)
{
    a[j * n + i] -= s * (c[j * n + i + 1] - c[j * n + i] + d[(j + 1) * n + i] - d[j * n + i]);
}

KERNEL(five_point, j, i)
template <class T> __device__ void five_point(int j, int i, PARAMETERS)
{
    a[j * n + i] = s * (c[j * n + i] + c[j * n + i - 1] + c[j * n + i + 1] + c[(j - 1) * n + i] +
                        c[(j + 1) * n + i]);
}

KERNEL(hydro_2d, j, i)
template <class T> __device__ void hydro_2d(int j, int i, PARAMETERS)
{
    const int here = j * n + i, above = (j + 1) * n + i;
    a[here] = (c[above - 1] + d[above - 1] - c[here - 1] - d[here - 1]) * (e[here] + e[here - 1]) *
              (f[here - 1] + f[above - 1]);
}

KERNEL(transpose, j, i)
template <class T> __device__ void transpose(int j, int i, PARAMETERS)
{
    a[j * n + i] = c[i * n + j];
}

KERNEL(seven_point, k, j, i)
template <class T> __device__ void seven_point(int k, int j, int i, PARAMETERS)
{
    const int at = (k * n + j) * n + i;
    a[at] =
        s * (c[at] + c[at - 1] + c[at + 1] + c[at - n] + c[at + n] + c[at - n * n] + c[at + n * n]);
}

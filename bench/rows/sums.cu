// Sums along each axis of a matrix, and its product with a vector on each side, written as a user
// would: no restrict, and no clause names a shape. A row is n elements long.
#include <cuda_bf16.h>

#pragma kgen kernel index(r, c) reduce(+: y[r]) instance(row_sums_f32: float)                      \
                                           instance(row_sums_bf16: __nv_bfloat16)
template <class T> void row_sums(int r, int c, int n, const T *a, T *y)
{
    y[r] += a[r * n + c];
}

#pragma kgen kernel index(r, c) reduce(+: y[c]) instance(column_sums_f32: float)                   \
                                           instance(column_sums_bf16: __nv_bfloat16)
template <class T> void column_sums(int r, int c, int n, const T *a, T *y)
{
    y[c] += a[r * n + c];
}

#pragma kgen kernel index(r, c) reduce(+: y[r]) instance(matvec_f32: float)                        \
                                           instance(matvec_bf16: __nv_bfloat16)
template <class T> void matvec(int r, int c, int n, const T *a, const T *x, T *y)
{
    y[r] += a[r * n + c] * x[c];
}

#pragma kgen kernel index(r, c) reduce(+: y[c]) instance(vecmat_f32: float)                        \
                                           instance(vecmat_bf16: __nv_bfloat16)
template <class T> void vecmat(int r, int c, int n, const T *a, const T *x, T *y)
{
    y[c] += x[r] * a[r * n + c];
}

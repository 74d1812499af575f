// The streaming loops as plain functions: no restrict, and no clause that names a shape.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#pragma kgen kernel instance(copy_f64: double) instance(copy_f32: float)                           \
    instance(copy_u8: unsigned char)
template <class T> __device__ void copy(int i, T *a, const T *b)
{
    a[i] = b[i];
}

#pragma kgen kernel instance(scale_f64: double) instance(scale_f32: float)                         \
    instance(scale_u8: unsigned char)
template <class T> __device__ void scale(int i, T s, T *a, const T *b)
{
    a[i] = s * b[i];
}

#pragma kgen kernel instance(add_f64: double) instance(add_f32: float)                             \
    instance(add_u8: unsigned char)
template <class T> __device__ void add(int i, T *a, const T *b, const T *c)
{
    a[i] = b[i] + c[i];
}

#pragma kgen kernel instance(triad_f64: double) instance(triad_f32: float)                         \
    instance(triad_u8: unsigned char) instance(triad_f16: __half)                                  \
        instance(triad_bf16: __nv_bfloat16)
template <class T> __device__ void triad(int i, T s, T *a, const T *b, const T *c)
{
    a[i] = b[i] + s * c[i];
}

#pragma kgen kernel instance(saxpy_f64: double) instance(saxpy_f32: float)                         \
    instance(saxpy_u8: unsigned char)
template <class T> __device__ void saxpy(int i, T s, T *a, const T *b)
{
    a[i] += s * b[i];
}

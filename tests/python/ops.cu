// A kernel for each kind of parameter that Python can pass.
#include "sign.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdint.h>

// Adds a times x to y.
// Both hold "float" values: C:\new\x.
#pragma kgen kernel
void saxpy(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

#pragma kgen kernel reduce(+: sum)
/**
 * The dot product, à la BLAS.
 *
 *     sum = x . y
 */
void dot(long i, const double *x, const double *y, double *sum)
{
    *sum += x[i] * y[i];
}

// This is parted from the next function.

#pragma kgen kernel reduce(min: least) reduce(max: most)
void extremes(int i, int *least, const int *x, int *most)
{
    *least = x[i] < *least ? x[i] : *least;
    *most = x[i] > *most ? x[i] : *most;
} // This belongs to the function above.
#pragma kgen kernel index(row, column)
void blur(int column, int row, int width, const float *in, float *out)
{
    const int at = row * width + column;
    out[at] = in[at - 1] + in[at + 1] + in[at - width] + in[at + width];
}

#pragma kgen kernel index(r, c) reduce(+: y[r])
void row_sums(int r, int c, int n, const float *a, float *y)
{
    y[r] += a[r * n + c];
}

#pragma kgen kernel reduce(+: bins[0:4])
void histogram(int i, const uint8_t *key, int64_t *bins)
{
    bins[key[i] % 4]++;
}

#pragma kgen kernel scan(+: count) final(is_final)
void keep_positive(long i, bool is_final, const float *x, float *out, long *count)
{
    if (x[i] > 0 && is_final)
        out[*count] = x[i];
    *count += x[i] > 0;
}

#pragma kgen kernel instance(scale_f32: float) instance(scale_f64: double)                         \
    instance(scale_i16: short) instance(scale_f16: __half) instance(scale_bf16: __nv_bfloat16)
template <class T> void scale(long i, T factor, const T *x, T *y)
{
    y[i] = factor * x[i];
}

#pragma kgen kernel reduce(+: sum)
void add_halves(int /*i*/, __nv_bfloat16 each, __nv_bfloat16 *sum)
{
    *sum += each;
}

#pragma kgen kernel instance(add_one: 1) instance(add_two: 2)
template <int Amount> void add(int i, int *x)
{
    x[i] += Amount;
}

#pragma kgen kernel instance(twice: 2) instance(triple: 3)
template <int Factor> void triple(int i, int *x)
{
    x[i] *= Factor;
}

// It only reads `x`, though that is not const.
#pragma kgen kernel
void shift(int i, float *x, const float *bias, float *y)
{
    y[i] = bias ? x[i] + bias[i] : x[i];
}

#pragma kgen kernel
void numbers(int /*i*/, int8_t a, uint16_t b, double c, bool d, uint64_t e, Sign f, double *out)
{
    out[0] = a, out[1] = b, out[2] = c, out[3] = d, out[4] = double(e), out[5] = f;
}

#pragma kgen kernel
void lengths(int i, const float4 *points, float *out)
{
    out[i] = points[i].x + points[i].y + points[i].z + points[i].w;
}

#pragma kgen team block(32)
void shape(int *out)
{
    if (threadIdx.x + threadIdx.y + blockIdx.x + blockIdx.y == 0)
        out[0] = int(gridDim.x), out[1] = int(gridDim.y), out[2] = int(blockDim.x);
}

#pragma kgen team max_threads(64)
void count_threads(int *count)
{
    atomicAdd(count, 1);
}

#pragma kgen kernel name(lambda)
void keywords(int i, int stream, int from, int *in)
{
    in[i] = stream - from;
}

#pragma kgen symbol
double step = 0.25;

#pragma kgen symbol
__device__ float table[3];

#pragma kgen kernel
void look_up(int i, double *y)
{
    y[i] = step * table[i % 3];
}

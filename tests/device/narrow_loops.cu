/* Loops over 16-bit floats, which get the same wrappers on every GPU. */
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#pragma kgen kernel
void scale(int i, __nv_bfloat16 factor, const __nv_bfloat16 *x, __nv_bfloat16 *y)
{
    y[i] = __float2bfloat16(__bfloat162float(x[i]) * float(factor)) + y[i];
}

#pragma kgen kernel
void clip(int i, const __half *x, __half *y)
{
    y[i] = __hfma(__hmax(x[i], __float2half(0)), x[i], y[i]);
}

#pragma kgen kernel
void convert(int i, const __half *x, __nv_bfloat16 *y, __half *z)
{
    y[i] = float(x[i]) * 2;
    z[i] = -(__half(0.5) * x[i] - __half(i));
}

#pragma kgen kernel
void add_pairs(int i, const __nv_bfloat162 *x, __nv_bfloat162 *y)
{
    y[i] = __hadd2(x[i], y[i]);
}

#pragma kgen kernel
void stream(int i, const __half *x, float *y)
{
    __stcs(&y[i], __half2float(__ldcs(&x[i])));
}

#pragma kgen kernel reduce(+: sum)
void total(int i, const __half *x, float *sum)
{
    *sum += __half2float(x[i]);
}

#pragma kgen kernel reduce(+: sum)
void narrow_total(int i, const __half *x, __half *sum)
{
    *sum += x[i];
}

#pragma kgen kernel reduce(max: most)
void narrow_most(int i, const __nv_bfloat16 *x, __nv_bfloat16 *most)
{
    *most = __hmax(*most, x[i]);
}

#pragma kgen kernel
void row_sums(int row, int columns, const __nv_bfloat16 *x, float *sums)
{
    float sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int column = 0; column < columns; column++)
        sum += __bfloat162float(x[row * columns + column]);
    sums[row] = sum;
}

#pragma kgen kernel instance(fill_bfloats: __nv_bfloat16)
template <class T> void fill(int i, T value, T *x)
{
    x[i] = value;
}

// Softmax and two norms of each row, written as a user would: no restrict, and no clause names a
// shape. A row is n elements long. Elements of any type are computed in float.
#include <cuda_bf16.h>
#include <math.h>

#pragma kgen kernel instance(softmax_f32: float) instance(softmax_bf16: __nv_bfloat16)
template <class T> void softmax(long r, int n, const T *x, T *y)
{
    float most = -INFINITY, sum = 0;
#pragma kgen lanes reduce(max: most)
    for (int c = 0; c < n; c++)
        most = fmaxf(most, float(x[r * n + c]));
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += expf(float(x[r * n + c]) - most);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = expf(float(x[r * n + c]) - most) / sum;
}

// This multiplies by 1 / sum. It rounds twice, but needs no division for each element.
#pragma kgen kernel
void softmax_by_inverse(long r, int n, const __nv_bfloat16 *x, __nv_bfloat16 *y)
{
    float most = -INFINITY, sum = 0;
#pragma kgen lanes reduce(max: most)
    for (int c = 0; c < n; c++)
        most = fmaxf(most, float(x[r * n + c]));
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += expf(float(x[r * n + c]) - most);
    const float inverse = 1 / sum;
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = expf(float(x[r * n + c]) - most) * inverse;
}

#pragma kgen kernel instance(rms_norm_f32: float) instance(rms_norm_bf16: __nv_bfloat16)
template <class T> void rms_norm(long r, int n, float epsilon, const T *x, const T *weight, T *y)
{
    float squares = 0;
#pragma kgen lanes reduce(+: squares)
    for (int c = 0; c < n; c++)
        squares += float(x[r * n + c]) * float(x[r * n + c]);
    const float scale = rsqrtf(squares / n + epsilon);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = float(x[r * n + c]) * scale * float(weight[c]);
}

#pragma kgen kernel instance(layer_norm_f32: float) instance(layer_norm_bf16: __nv_bfloat16)
template <class T>
void layer_norm(long r, int n, float epsilon, const T *x, const T *weight, const T *bias, T *y)
{
    float sum = 0, squares = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += float(x[r * n + c]);
    const float mean = sum / n;
#pragma kgen lanes reduce(+: squares)
    for (int c = 0; c < n; c++) {
        const float offset = float(x[r * n + c]) - mean;
        squares += offset * offset;
    }
    const float scale = rsqrtf(squares / n + epsilon);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = (float(x[r * n + c]) - mean) * scale * float(weight[c]) + float(bias[c]);
}

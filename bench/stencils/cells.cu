// Stencils, an image filter and halo packing on an n-sided box, written as a user would: no
// restrict, and no clause names a shape.
#include <cuda_bf16.h>

#pragma kgen kernel index(k, j, i) instance(star7_f32 : float) instance(star7_f64 : double)        \
    instance(star7_bf16 : __nv_bfloat16)
template <class T> __device__ void star7(int k, int j, int i, int n, T *out, const T *in)
{
    const int c = (k * n + j) * n + i;
    out[c] = T(0.4) * in[c] + T(0.1) * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n] +
                                        in[c - n * n] + in[c + n * n]);
}

#pragma kgen kernel index(j, i)
static __device__ void star5(int j, int i, int n, float *out, const float *in)
{
    const int c = j * n + i;
    out[c] = 0.6F * in[c] + 0.1F * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n]);
}

#pragma kgen kernel index(k, j, i)
static __device__ void box27(int k, int j, int i, int n, float *out, const float *in)
{
    float sum = 0;
    for (int dk = -1; dk <= 1; dk++)
        for (int dj = -1; dj <= 1; dj++)
            for (int di = -1; di <= 1; di++)
                sum += in[((k + dk) * n + j + dj) * n + i + di] *
                       (0.125F / float(1 << (dk * dk + dj * dj + di * di)));
    out[(k * n + j) * n + i] = sum;
}

#pragma kgen kernel index(y, x)
static __device__ void blur(int y, int x, int n, unsigned char *out, const unsigned char *in)
{
    const int weights[3][3] = {{1, 2, 1}, {2, 4, 2}, {1, 2, 1}};
    int sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            sum += weights[dy + 1][dx + 1] * in[(y + dy) * n + x + dx];
    out[y * n + x] = (unsigned char)((sum + 8) / 16);
}

// A mirror boundary, launched on one face: `inward` is the step to the cell inside.
#pragma kgen kernel index(k, j, i)
static __device__ void mirror(int k, int j, int i, int n, int inward, float *out, const float *in)
{
    const int c = (k * n + j) * n + i;
    out[c] = -in[c + inward];
}

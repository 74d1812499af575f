/* A kernel for each form that a window or a tile covers. None multiplies and then adds, which a
 * compiler may fuse in one wrapper and not in another. ON_GPU adds those that the emulator
 * cannot run. */
#include "field.h"

#ifdef KGEN_HIP
#include <hip/hip_fp16.h>
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#ifdef ON_GPU
#include <cuda_fp8.h>
#endif
#endif

#pragma kgen kernel index(j, i)
void stencil(int j, int i, int n, float *out, const float *in)
{
    const int c = j * n + i;
    out[c] = in[c - 1] + in[c + 1] + in[c - n] + in[c + n];
}

#pragma kgen kernel index(k, j, i)
void half_stencil(int k, int j, int i, int nx, int ny, __half *out, const __half *in)
{
    const int c = (k * ny + j) * nx + i;
    out[c] = in[c - 1] + in[c + 1] + in[c - nx] + in[c + nx] + in[c - nx * ny] + in[c + nx * ny];
}

#pragma kgen kernel index(j, i)
void views(int j, int i, field out, field in)
{
    out.cells[j * out.pitch + i] = in.cells[j * in.pitch + i] - in.cells[(j + 1) * in.pitch + i];
}

#pragma kgen kernel index(j, i)
void constant_pitch(int j, int i, float (*out)[512], const float (*in)[512])
{
    out[j][i] = in[j - 1][i] + in[j + 1][i];
}

#pragma kgen kernel
void broadcast(int i, __half *out, const __half *in, const float *scale)
{
    out[i] = __float2half(__half2float(in[i]) * scale[i / 32]);
}

#pragma kgen kernel
void index_value(int i, __half *out, const __half *in)
{
    out[i] = i % 3 ? in[i] : -in[i];
}

#pragma kgen kernel
void optional(int i, __half *out, float *master, const float *in)
{
    out[i] = __float2half(in[i]);
    if (master)
        master[i] += in[i];
}

#pragma kgen kernel
void halves(int i, __half *out, const __half *in)
{
    out[i] += in[i];
}

/* A compiler makes each of these a choice between addresses. */
#pragma kgen kernel
void choice(int i, __half *out, const __half *in, const short *mask)
{
    const __half first = in[i], second = out[i];
    out[i] = mask[i] & 1 ? first : second;
}

#pragma kgen kernel
void upwind(int i, float *out, const float *in, const int *mask)
{
    const float left = in[i - 1], right = in[i + 1];
    if (mask[i] & 1)
        out[i] = left;
    else
        out[i] = right;
}

struct pixel {
    unsigned char red, green, blue, alpha;
};

#pragma kgen kernel
void small_struct(int i, pixel *out, const pixel *in)
{
    out[i] = {in[i].blue, in[i].green, in[i].red, in[i].alpha};
}

#pragma kgen kernel index(j, i)
void transpose(int j, int i, int m, int n, __half *out, const __half *in)
{
    out[j * n + i] = in[i * m + j];
}

#pragma kgen kernel
void masked(int i, unsigned char *out, const unsigned char *in)
{
    if (in[i] & 1)
        out[i] = 0;
}

#pragma kgen kernel
void guarded(int i, int n, __half *out, const __half *in)
{
    if (i > 8 && i < n - 1)
        out[i] = in[i - 1] + in[i + 1];
}

#pragma kgen kernel index(j, i)
void clamped(int j, int i, int m, int n, float *out, const float *in)
{
    out[j * n + i] = in[(j < m - 1 ? j + 1 : j) * n + i] - in[j * n + (i > 0 ? i - 1 : 0)];
}

#pragma kgen kernel index(j, i)
void periodic(int j, int i, int m, int n, float *out, const float *in)
{
    out[j * n + i] = in[(j + m - 1) % m * n + i] - in[j * n + (i + 1) % n];
}

#ifndef KGEN_HIP
#pragma kgen kernel
void bfloats(int i, __nv_bfloat16 *out, const __nv_bfloat16 *in)
{
    out[i] = in[i - 1] - in[i + 1];
}

#pragma kgen kernel
void bfloat_pairs(int i, __nv_bfloat162 *out, const __nv_bfloat162 *in)
{
    out[i] = __hadd2(out[i], in[i]);
}
#endif

#ifdef ON_GPU

#pragma kgen kernel
void assembly(int i, float *out, const float *in)
{
#ifdef KGEN_HIP
    asm("v_add_f32 %0, %1, %1" : "=v"(out[i]) : "v"(in[i]));
#else
    asm("ex2.approx.f32 %0, %1;" : "=f"(out[i]) : "f"(in[i]));
#endif
}

#ifndef KGEN_HIP
#pragma kgen kernel
void fp8(int i, __nv_fp8_e4m3 *out, const __nv_fp8_e4m3 *in)
{
    out[i] = __nv_fp8_e4m3(float(in[i]) * 3);
}
#endif

#endif

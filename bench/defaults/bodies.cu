// Work that a default tuned for streaming could hurt. No clause names a shape.
#include <math.h>

#pragma kgen kernel
static __device__ void gather(int i, float *__restrict__ out, const float *__restrict__ in,
                              const unsigned *__restrict__ from, unsigned mask)
{
    out[i] = in[from[i] & mask];
}

// Forty live doubles: a ring of coupled oscillators, stepped eight times.
#pragma kgen kernel
static __device__ void oscillate(int i, double *out, const double *in)
{
    constexpr int count = 40;
    double state[count];
#pragma unroll
    for (int k = 0; k < count; k++)
        state[k] = in[i] * (k + 1) / count;
    for (int step = 0; step < 8; step++) {
#pragma unroll
        for (int k = 0; k < count; k++)
            state[k] = 0.5 * state[k] + 0.25 * state[(k + 1) % count] * state[(k + 7) % count];
    }
    double sum = 0;
#pragma unroll
    for (int k = 0; k < count; k++)
        sum += state[k];
    out[i] = sum;
}

// Short to write, so it looks light, but its time goes into the maths library.
#pragma kgen kernel
static __device__ void rate(int i, double *out, const double *in)
{
    out[i] = exp(-1 / (2 + in[i])) * pow(2 + in[i], 1.5);
}

#pragma kgen kernel
static __device__ void gelu(int i, float *out, const float *in)
{
    out[i] = 0.5F * in[i] * (1 + tanhf(0.7978846F * (in[i] + 0.044715F * in[i] * in[i] * in[i])));
}

#pragma kgen kernel
static __device__ void saxpy(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

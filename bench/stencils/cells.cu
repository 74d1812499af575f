// Stencils and halo packing on an n-sided box. No clause names a shape.

#pragma kgen kernel index(k, j, i) instance(star7_f32 : float) instance(star7_f64 : double)
template <class T>
__device__ void star7(int k, int j, int i, int n, T *__restrict__ out, const T *__restrict__ in)
{
    const int c = (k * n + j) * n + i;
    out[c] = T(0.4) * in[c] + T(0.1) * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n] +
                                        in[c - n * n] + in[c + n * n]);
}

#pragma kgen kernel index(j, i)
static __device__ void star5(int j, int i, int n, float *__restrict__ out,
                             const float *__restrict__ in)
{
    const int c = j * n + i;
    out[c] = 0.6F * in[c] + 0.1F * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n]);
}

#pragma kgen kernel index(k, j, i)
static __device__ void box27(int k, int j, int i, int n, float *__restrict__ out,
                             const float *__restrict__ in)
{
    float sum = 0;
    for (int dk = -1; dk <= 1; dk++)
        for (int dj = -1; dj <= 1; dj++)
            for (int di = -1; di <= 1; di++)
                sum += in[((k + dk) * n + j + dj) * n + i + di] *
                       (0.125F / float(1 << (dk * dk + dj * dj + di * di)));
    out[(k * n + j) * n + i] = sum;
}

// A mirror boundary, launched on one face: `inward` is the step to the cell inside.
#pragma kgen kernel index(k, j, i)
static __device__ void mirror(int k, int j, int i, int n, int inward, float *__restrict__ out,
                              const float *__restrict__ in)
{
    const int c = (k * n + j) * n + i;
    out[c] = -in[c + inward];
}

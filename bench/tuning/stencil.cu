/* The 7-point stencil. */
#pragma kgen kernel index(k, j, i)
__device__ void smooth(int k, int j, int i, int n, float *__restrict__ out,
                       const float *__restrict__ in)
{
    const int at = (k * n + j) * n + i;
    out[at] = fmaf(0.4F, in[at],
                   0.1F * (in[at - 1] + in[at + 1] + in[at - n] + in[at + n] + in[at - n * n] +
                           in[at + n * n]));
}

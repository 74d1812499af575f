/* stencil.c, as one would write it without kgen. */
__global__ void stencil(int n, float *out, const float *in)
{
    const int i = 1 + blockIdx.x * blockDim.x + threadIdx.x;
    const int j = 1 + blockIdx.y * blockDim.y + threadIdx.y;
    const int k = 1 + blockIdx.z;
    if (i >= n - 1 || j >= n - 1)
        return;
    const int c = (k * n + j) * n + i;
    out[c] = 0.4F * in[c] +
             0.1F * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n] + in[c - n * n] + in[c + n * n]);
}

extern "C" cudaError_t stencil_launch(cudaStream_t stream, int n, float *out, const float *in)
{
    const int inner = n - 2;
    const dim3 grid((inner + 63) / 64, (inner + 3) / 4, inner);
    stencil<<<grid, dim3(64, 4), 0, stream>>>(n, out, in);
    return cudaGetLastError();
}

/* examples/saxpy/saxpy.c, as one would write it without kgen. */
__global__ void saxpy(int n, float a, const float *x, float *y)
{
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n)
        y[i] += a * x[i];
}

extern "C" cudaError_t saxpy_launch(cudaStream_t stream, int n, float a, const float *x, float *y)
{
    saxpy<<<(n + 255) / 256, 256, 0, stream>>>(n, a, x, y);
    return cudaGetLastError();
}

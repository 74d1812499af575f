/* Counts bytes. Each block counts in shared memory, where atomics are cheap, and adds its bins to
 * the result once. The launch may choose any grid, and any block of up to 512 threads. */

enum { BINS = 256 };

#pragma kgen team max_threads(512) shared(BINS * sizeof(unsigned))
__device__ void histogram(int64_t n, const unsigned char *bytes, unsigned *counts)
{
    extern __shared__ unsigned bins[];
    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        bins[bin] = 0;
    __syncthreads();

    const int64_t stride = int64_t(gridDim.x) * blockDim.x;
    for (int64_t at = int64_t(blockIdx.x) * blockDim.x + threadIdx.x; at < n; at += stride)
        atomicAdd(&bins[bytes[at]], 1U);
    __syncthreads();

    for (unsigned bin = threadIdx.x; bin < BINS; bin += blockDim.x)
        atomicAdd(&counts[bin], bins[bin]);
}

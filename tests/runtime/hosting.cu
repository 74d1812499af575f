/* A host loop, a reduction, an emulated team and a symbol, for misuse.c and lifetime.cpp. */

#pragma kgen symbol
__device__ int table[4];

#pragma kgen kernel
void fill(int i, int value, int *data)
{
    data[i] = value + table[0];
}

#pragma kgen kernel reduce(+: total)
void add_up(int i, const int *data, long *total)
{
    *total += data[i];
}

#pragma kgen team block(64) shared(64 * sizeof(int))
__device__ void pass_on(int *data)
{
    extern __shared__ int posted[];
    posted[threadIdx.x] = data[blockIdx.x * 64 + threadIdx.x];
    __syncthreads();
    data[blockIdx.x * 64 + threadIdx.x] = posted[threadIdx.x ^ 1] + 1;
}

/* Kernels for testing launches through the runtime. */
#include <kgen.h>

#pragma kgen symbol
__constant__ int weights[4];

#pragma kgen kernel
void add(long i, int amount, int *x)
{
    x[i] += amount;
}

#pragma kgen kernel index(row, column) block(32)
void visit(long row, long column, long columns, int *cells)
{
    cells[row * columns + column] += 1;
}

#pragma kgen kernel reduce(+: sum) reduce(max: largest)
void survey(long i, const int *x, long long *sum, int *largest)
{
    *sum += x[i];
    *largest = x[i] > *largest ? x[i] : *largest;
}

#pragma kgen kernel reduce(+: count, sum)
void tally(long i, unsigned long long *count, unsigned long long *sum)
{
    *count += 1;
    *sum += (unsigned long long)i;
}

/* The terms span many magnitudes, so any change of order shows in the bits. */
#pragma kgen kernel reduce(+: sum)
void mix(long i, double *sum)
{
    *sum += (double)(i * 7919 % 2001 - 1000) / 7 * (double)(1L << i % 41);
}

/* `active` puts a reduction on the cpu backend's emulator, where it needs scratch. */
#pragma kgen kernel block(32) active(real) reduce(+: sum)
__device__ void weigh(int i, bool real, const int *x, long long *sum)
{
    __syncthreads();
    *sum += real ? x[i] * weights[i % 4] : 0;
}

/* Passes 1 through the last word of its dynamic shared memory, beside 1 KiB of static. */
#pragma kgen team max_threads(256)
__device__ void relay(int words, int *x)
{
    __shared__ int fixed[256];
    extern __shared__ int dynamic[];
    fixed[threadIdx.x] = 1;
    if (threadIdx.x == 0)
        dynamic[words - 1] = 1;
    __syncthreads();
    x[threadIdx.x] = dynamic[words - 1] * fixed[blockDim.x - 1 - threadIdx.x];
}

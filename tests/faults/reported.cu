/* Small forms of faults that GPU programmers have reported in hand-written kernels. */
#include <kgen.h>

/* More live values than the 64 registers that a block of 1,024 leaves each thread. */
#pragma kgen kernel block(1024)
void crowded(int i, int rounds, double *x)
{
    double live[100];
#pragma unroll
    for (int k = 0; k < 100; k++)
        live[k] = x[i] + k;
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int k = 0; k < 100; k++)
            live[k] += live[(k + 1) % 100];
    }
    x[i] = 0;
#pragma unroll
    for (int k = 0; k < 100; k++)
        x[i] += live[k];
}

#pragma kgen kernel reduce(+: count, sum)
void tally(int i, long long *count, long long *sum)
{
    *count += 1;
    *sum += i;
}

#pragma kgen kernel reduce(max: most)
void largest(int i, const double *x, double *most)
{
    *most = -x[i];
}

static void wait_for_all()
{
    __syncthreads();
}

static double of_next_thread(double value)
{
    __shared__ double values[256];
    values[threadIdx.x] = value;
    wait_for_all();
    return values[(threadIdx.x + 1) % 256];
}

#pragma kgen kernel active(is_real) block(256)
void rotate(int i, bool is_real, double *x)
{
    const double next = of_next_thread(is_real ? x[i] : -1);
    if (is_real)
        x[i] = next;
}

/* A kernel in C whose steps start where kgen also writes conversions, atomics and symbols. */
#include <math.h>
#include <stdlib.h>

#pragma kgen symbol
volatile int factors[1] = {2};

enum side { LEFT, RIGHT };

#pragma kgen team block(64)
void among_other_edits(int *data)
{
    __shared__ volatile float s[64];
    __shared__ volatile enum side sides[64];
    __shared__ volatile int count;
    const unsigned t = threadIdx.x;
    int *own = data + blockIdx.x * 64 + t;
    int before;
    count = 0;
    __syncthreads();
    s[t] = (float)*own;
    sides[t] = (enum side)(t % 2);
    s[t] = (float)floor(factors[0] * s[t ^ 1] + 0.5F);
#pragma omp atomic capture
    {
        before = count;
        count++;
    }
#pragma omp atomic
    count = count + (sides[t ^ 1] - 1 > 1 && before < 0);
    __syncthreads();
    *own = abs((int)s[t]) + count;
}

/* Kernels that each meet another limit of a multiprocessor. */

/* All the values stay live through the loop, whose length the compiler cannot know. */
template <int Live> __device__ double churn(double seed, int rounds)
{
    double values[Live];
#pragma unroll
    for (int n = 0; n < Live; n++)
        values[n] = seed + n;
#pragma unroll 1
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int n = 0; n < Live; n++)
            values[n] += values[(n + 1) % Live];
    }
    double sum = 0;
#pragma unroll
    for (int n = 0; n < Live; n++)
        sum += values[n];
    return sum;
}

#pragma kgen kernel block(1024)
__device__ void crowded(int i, int rounds, double *out)
{
    out[i] = churn<100>(i, rounds);
}

#pragma kgen kernel block(Threads) min_blocks(Blocks)                                              \
    instance(tiny: 2, 32, 0) instance(odd: 2, 180, 0) instance(wide: 2, 768, 0) instance(busy: 21, 96, 0) instance(heavy: 43, 160, 0) instance(pressed: 20, 256, 4)
template <int Live, int Threads, int Blocks> __device__ void work(int i, int rounds, double *out)
{
    out[i] = churn<Live>(i, rounds);
}

#pragma kgen kernel unbounded
__device__ void loose(int i, int rounds, double *out)
{
    out[i] = churn<30>(i, rounds);
}

/* `snug` fits one more block if the driver's own share of the memory is forgotten. */
#pragma kgen team block(64) shared(Dynamic)                                                        \
    instance(tiled: 3000, 0) instance(snug: 1024, 15360) instance(roomy: 256, 60000)
template <int Floats, int Dynamic> __device__ void mirror(float *values)
{
    __shared__ float tile[Floats];
    for (int n = int(threadIdx.x); n < Floats; n += 64)
        tile[n] = values[n];
    __syncthreads();
    values[threadIdx.x] = tile[Floats - 1 - threadIdx.x];
}

#pragma kgen kernel reduce(+: sum)
__device__ void dot(int i, const float *x, const float *y, double *sum)
{
    *sum += x[i] * y[i];
}

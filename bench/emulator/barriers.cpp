/* Little but barriers: each round, every thread takes its neighbour's value and adds one. */
#pragma kgen team max_threads(1024)
void pass_around(int rounds, unsigned *values)
{
    __shared__ unsigned posted[1024];
    unsigned own = values[threadIdx.x];
    for (int round = 0; round < rounds; round++) {
        posted[threadIdx.x] = own;
        __syncthreads();
        own = posted[threadIdx.x + 1 < blockDim.x ? threadIdx.x + 1 : 0] + 1;
        __syncthreads();
    }
    values[threadIdx.x] = own;
}

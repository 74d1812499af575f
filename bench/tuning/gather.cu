/* A gather that adds in place. */
#pragma kgen kernel
__device__ void gather(int i, float *__restrict__ sums, const float *__restrict__ table,
                       const int *__restrict__ places)
{
    sums[i] += table[places[i]];
}

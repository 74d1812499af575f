/* Its callee is in callee.cu. */
__device__ double far_away(const double *values, int rounds);

#pragma kgen kernel block(256) min_blocks(4)
__device__ void caller(int i, int rounds, double *values)
{
    values[i] = far_away(values, rounds);
}

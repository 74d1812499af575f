/* Kernels whose results show a launch that was repeated, skipped or wrongly shaped. */
#pragma kgen kernel tune(block: 64, 96) tune(items: 4)
__device__ void accumulate(int i, const int *x, int *y)
{
    y[i] += x[i];
}

#pragma kgen kernel index(j, i) tune(block: 8, 32) tune(items: 3)
__device__ void stamp(int j, int i, int width, int *y)
{
    y[j * width + i] += j + 1;
}

#pragma kgen kernel lanes(4) reduce(+: total) tune(lanes: 1, 16)
__device__ void triangle(int row, kgen_team team, long *total)
{
    long sum = 0;
    for (int at = team.lane; at <= row; at += team.lanes)
        sum += at;
    *total += kgen_lane_sum(team, sum);
}

#pragma kgen team block(32) tune(min_blocks: 2, 8)
__device__ void swap_halves(int *y)
{
    __shared__ int held[32];
    held[threadIdx.x] = y[threadIdx.x];
    __syncthreads();
    y[threadIdx.x] = held[(threadIdx.x + 16) % 32] + 1;
}

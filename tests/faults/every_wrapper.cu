/* One kernel for each way of walking a range, and the device header's collectives. */
#include <kgen.h>

#pragma kgen symbol
__constant__ float weight;

#pragma kgen kernel reduce(+: sum)
void dot(long i, const float *x, const float *y, double *sum)
{
    *sum += x[i] * y[i];
}

#pragma kgen kernel index(j, i)
void smooth(int j, int i, int n, float *__restrict__ out, const float *__restrict__ in)
{
    out[j * n + i] = weight * (in[j * n + i - 1] + in[j * n + i + 1]);
}

#pragma kgen kernel
void mask(int i, unsigned char *x, const unsigned char *keep)
{
    if (!keep[i])
        x[i] = 0;
}

#pragma kgen kernel index(j, i)
void transpose(int j, int i, int n, float *out, const float *in)
{
    out[j * n + i] = in[i * n + j];
}

#pragma kgen kernel
void interleaved(int i, float *out, const float *in)
{
    for (int m = 0; m < 3; m++)
        out[3 * i + m] += in[3 * i + m];
}

#pragma kgen kernel active(is_real) lanes(8)
void rows(int i, bool is_real, kgen_team team, int *x)
{
    const int total = kgen_block_sum(kgen_lane_max(team, x[i]));
    if (is_real && team.lane == 0)
        x[i] = total;
}

#pragma kgen team block(128) min_blocks(3) shared(512)
void scan(int *x)
{
    extern __shared__ int sums[];
    sums[threadIdx.x] = kgen_block_scan(x[threadIdx.x]);
    __syncthreads();
    x[threadIdx.x] = sums[threadIdx.x / 2] + int(kgen_ballot(sums[0] > 0) >> (KGEN_WARP_SIZE - 1));
}

/* y = A x, with several threads (lanes) for each row, so that a GPU reads its entries together. */
#include "spmv.h"

/* The easy way is the serial loop with a pragma. kgen shares its iterations among the lanes. */
#pragma kgen kernel
__device__ void spmv(int row, Matrix a, const double *x, double *y)
{
    double sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int at = a.starts[row]; at < a.starts[row + 1]; at++)
        sum += a.entries[at] * x[a.columns[at]];
    y[row] = sum;
}

/* The same by hand, with a kgen_team. Each lane starts at its own number and steps by their count;
 * with one lane this is the plain serial loop. */
__device__ void multiply_row(kgen_team team, int row, Matrix a, const double *x, double *y)
{
    double sum = 0;
    for (int at = a.starts[row] + team.lane; at < a.starts[row + 1]; at += team.lanes)
        sum += a.entries[at] * x[a.columns[at]];
    sum = kgen_lane_sum(team, sum);
    if (team.lane == 0)
        y[row] = sum;
}

/* The result is right for any number of lanes, so kgen may choose. On the CPU it takes one. */
#pragma kgen kernel lanes(auto)
__device__ void spmv_by_team(int row, kgen_team team, Matrix a, const double *x, double *y)
{
    multiply_row(team, row, a, x, y);
}

/* The same on a grid that the caller chooses. Each group of 8 lanes takes rows in turn. */
#pragma kgen team block(128) lanes(8)
__device__ void spmv_league(kgen_team team, Matrix a, const double *x, double *y)
{
    for (int64_t row = team.global_rank; row < a.rows; row += team.league_size * team.size)
        multiply_row(team, int(row), a, x, y);
}

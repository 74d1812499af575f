/* One sparse matrix-vector product under two names, so that each kind of matrix gets a winner. */
#pragma kgen kernel instance(short_rows: 0) instance(long_rows: 1) lanes(auto)
template <int Use>
__device__ void multiply(int row, kgen_team team, const int *starts, const int *columns,
                         const double *entries, const double *x, double *y)
{
    double sum = 0;
    for (int at = starts[row] + team.lane; at < starts[row + 1]; at += team.lanes)
        sum += entries[at] * x[columns[at]];
    sum = kgen_lane_sum(team, sum);
    if (team.lane == 0)
        y[row] = sum;
}

/* The product of sparse.cu with a lane loop, again under a name for each kind of matrix. */
#pragma kgen kernel instance(short_lane_loop: 0) instance(long_lane_loop: 1)
template <int Use>
__device__ void multiply_in_loop(int row, const int *starts, const int *columns,
                                 const double *entries, const double *x, double *y)
{
    double sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int at = starts[row]; at < starts[row + 1]; at++)
        sum += entries[at] * x[columns[at]];
    y[row] = sum;
}

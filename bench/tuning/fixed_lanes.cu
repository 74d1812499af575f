/* The baselines for sparse_lanes.cu: its function with each possible number of lanes. */
#pragma kgen kernel lanes(Lanes) instance(lanes_1: 1) instance(lanes_2: 2) instance(lanes_4: 4)    \
    instance(lanes_8: 8) instance(lanes_16: 16) instance(lanes_32: 32) instance(lanes_64: 64)      \
        instance(lanes_128: 128) instance(lanes_256: 256) instance(lanes_512: 512)                 \
            instance(lanes_1024: 1024)
template <int Lanes>
__device__ void multiply_with(int row, const int *starts, const int *columns, const double *entries,
                              const double *x, double *y)
{
    double sum = 0;
#pragma kgen lanes reduce(+: sum)
    for (int at = starts[row]; at < starts[row + 1]; at++)
        sum += entries[at] * x[columns[at]];
    y[row] = sum;
}

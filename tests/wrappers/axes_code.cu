// Subscripts that a wrapper must cancel, so that the accumulators stay in registers.
static int at(int row, int column, int pitch)
{
    return row * pitch + column;
}

#pragma kgen kernel index(i, k, j) reduce(+: c[at(i, j, n)]) items(2)
void multiply(int i, int k, int j, int n, const float *a, const float *b, float *c)
{
    c[at(i, j, n)] += a[i * n + k] * b[k * n + j];
}

#pragma kgen kernel index(r, c) reduce(+: y[r]) reduce(max: longest) items(2)
void moments(unsigned r, unsigned c, double *y, unsigned *longest)
{
    y[r] += r * c;
    *longest = c;
}

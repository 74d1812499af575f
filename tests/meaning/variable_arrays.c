// NOLINTFILE: local arrays of variable length, which no GPU has.
// clang-format off
static double sum(int n)
{
    double w[n]; // error: local array 'w' needs a constant length.*greatest length
    return w[0] = n;
}
void on_the_host(int n, double *y) { double w[n]; *y = w[0] = 1; } // quiet

#pragma kgen kernel
void arrays(int i, int n, double *y)
{
    const int fixed = 4;
    typedef double Row[n];
    double fine[fixed] = {1}; // quiet
    double rows[2][n]; // error: local array 'rows'
    Row row; // error: local array 'row'
    y[i] = sum(n) + fine[0] + (rows[0][0] = row[0] = 1);
}

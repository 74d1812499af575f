/* The library's one kernel. */
#pragma kgen kernel reduce(+ : sum)
void add_squares(long i, const double *x, double *sum)
{
    *sum += x[i] * x[i];
}

/* Two kernels for main.f90. */
#pragma kgen kernel
void axpy(int i, double a, const double *x, double *y)
{
    y[i] += a * x[i];
}

#pragma kgen kernel reduce(+ : sum)
void dot(int i, const double *x, const double *y, double *sum)
{
    *sum += x[i] * y[i];
}

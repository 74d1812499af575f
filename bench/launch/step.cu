#pragma kgen kernel
void step(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

// restrict keeps a wrapper from starting before the kernel ahead of it ends.
#pragma kgen kernel
void restricted_step(int i, float a, const float *__restrict__ x, float *__restrict__ y)
{
    y[i] += a * x[i];
}

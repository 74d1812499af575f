/* The work for one element. This is plain C: a C compiler ignores the pragma. */
#pragma kgen kernel
void saxpy(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

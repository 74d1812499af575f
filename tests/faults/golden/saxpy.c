#pragma kgen kernel
void saxpy(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

#pragma kgen kernel
void step(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

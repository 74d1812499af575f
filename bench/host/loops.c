#pragma kgen kernel
void triad(int i, double s, double *a, const double *b, const double *c)
{
    a[i] = b[i] + s * c[i];
}

#pragma kgen kernel index(k, j, i)
void star7(int k, int j, int i, int n, float *out, const float *in)
{
    const long row = n;
    const long c = (k * row + j) * row + i;
    out[c] = 0.4F * in[c] + 0.1F * (in[c - 1] + in[c + 1] + in[c - row] + in[c + row] +
                                    in[c - row * row] + in[c + row * row]);
}

#pragma kgen kernel reduce(+ : sum)
void dot(int i, const float *x, const float *y, float *sum)
{
    *sum += x[i] * y[i];
}

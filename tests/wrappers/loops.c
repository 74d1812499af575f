#pragma kgen kernel
void triad(int i, float s, float *const a, const float b[], const float *c)
{
    a[i] = b[i] + s * c[i];
}

#pragma kgen kernel
void widen(long i, double *out, const unsigned char *in)
{
    out[i] = in[i];
}

#pragma kgen kernel reduce(+: sum)
void dot(int i, const float *x, const float *y, float *sum)
{
    *sum += x[i] * y[i];
}

#pragma kgen kernel index(k, j, i)
void smooth(int k, int j, int i, long n, float *restrict out, const float *restrict in)
{
    const long c = (k * n + j) * n + i;
    out[c] = in[c - 1] + in[c + 1] + in[c - n] + in[c + n] + in[c - n * n] + in[c + n * n];
}

/* The 7-point stencil on an n-sided box. */
#pragma kgen kernel index(k, j, i)
void stencil(int k, int j, int i, int n, float *out, const float *in)
{
    const int c = (k * n + j) * n + i;
    out[c] = 0.4F * in[c] +
             0.1F * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n] + in[c - n * n] + in[c + n * n]);
}

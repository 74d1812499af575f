/* Each body twice: as a kernel with flat subscripts, and as a loop over C99 arrays.
 * NOLINTFILE: only pragmas use the streams. */
#include "bodies.h"

#pragma kgen kernel
void saxpy(int i, float a, const float *x, float *y)
{
    y[i] += a * x[i];
}

void saxpy_in_place(void *stream, int n, float a, const float *x, float *y)
{
#pragma kgen for stream(stream)
    for (int i = 0; i < n; i++)
        y[i] += a * x[i];
}

#pragma kgen kernel index(j, i)
void smooth(int j, int i, int width, const float *in, float *out)
{
    const int at = j * width + i;
    out[at] = 0.25f * (in[at - width] + in[at + width] + in[at - 1] + in[at + 1]);
}

void smooth_in_place(void *stream, int rows, int width, const float *flat_in, float *flat_out)
{
    const float(*in)[width] = (const float(*)[width])flat_in;
    float(*out)[width] = (float(*)[width])flat_out;
#pragma kgen for collapse(2) stream(stream)
    for (int j = 1; j < rows - 1; j++)
        for (int i = 1; i < width - 1; i++)
            out[j][i] = 0.25f * (in[j - 1][i] + in[j + 1][i] + in[j][i - 1] + in[j][i + 1]);
}

#pragma kgen kernel index(k, j, i)
void heat(int k, int j, int i, int n, const double *in, double *out)
{
    const int at = (k * n + j) * n + i;
    out[at] = in[at - n * n] + in[at + n * n] + in[at - n] + in[at + n] + in[at - 1] + in[at + 1] -
              6 * in[at];
}

void heat_in_place(void *stream, int n, const double *flat_in, double *flat_out)
{
    const double(*in)[n][n] = (const double(*)[n][n])flat_in;
    double(*out)[n][n] = (double(*)[n][n])flat_out;
#pragma kgen for collapse(3) stream(stream)
    for (int k = 1; k < n - 1; k++)
        for (int j = 1; j < n - 1; j++)
            for (int i = 1; i < n - 1; i++)
                out[k][j][i] = in[k - 1][j][i] + in[k + 1][j][i] + in[k][j - 1][i] +
                               in[k][j + 1][i] + in[k][j][i - 1] + in[k][j][i + 1] -
                               6 * in[k][j][i];
}

#pragma kgen kernel index(r, c) reduce(+: y[r])
void row_sums(int r, int c, int width, const float *a, float *y)
{
    y[r] += a[r * width + c];
}

void row_sums_in_place(void *stream, int rows, int width, const float *a, float *y)
{
#pragma kgen for collapse(2) reduce(+: y[r]) stream(stream)
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < width; c++)
            y[r] += a[r * width + c];
}

/* Softmax and layer norm of each row, which is n elements long. This is plain C: with the pragmas
 * ignored, each function handles one row. kgen shares the marked loops among several threads. */
#include <math.h>

#pragma kgen kernel
void softmax(long r, int n, const float *x, float *y)
{
    /* Subtracting the row's maximum keeps expf from overflowing. */
    float most = -INFINITY, sum = 0;
#pragma kgen lanes reduce(max: most)
    for (int c = 0; c < n; c++)
        most = fmaxf(most, x[r * n + c]);
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += expf(x[r * n + c] - most);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = expf(x[r * n + c] - most) / sum;
}

#pragma kgen kernel
void layer_norm(long r, int n, const float *x, const float *weight, const float *bias, float *y)
{
    const float *row = x + r * n;
    float sum = 0, squares = 0;
#pragma kgen lanes reduce(+: sum)
    for (int c = 0; c < n; c++)
        sum += row[c];
    const float mean = sum / (float)n;
#pragma kgen lanes reduce(+: squares)
    for (int c = 0; c < n; c++)
        squares += (row[c] - mean) * (row[c] - mean);
    const float scale = 1 / sqrtf(squares / (float)n + 1e-5F);
#pragma kgen lanes
    for (int c = 0; c < n; c++)
        y[r * n + c] = (row[c] - mean) * scale * weight[c] + bias[c];
}

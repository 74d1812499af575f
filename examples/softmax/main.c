/* Normalises the rows of a random matrix, takes their softmax in place, and checks both steps. */
#include "softmax.kgen.h"

#include "../common/example.h"

#include <math.h>

enum { ROWS = 37, COLUMNS = 777 };

static float x[ROWS][COLUMNS], weight[COLUMNS], bias[COLUMNS];
static float normalised[ROWS][COLUMNS], shares[ROWS][COLUMNS];

static void make_problem(void)
{
    for (int c = 0; c < COLUMNS; c++) {
        weight[c] = (float)(2 + random_real());
        bias[c] = (float)random_real();
        for (int r = 0; r < ROWS; r++)
            x[r][c] = (float)(r + 10 * random_real());
    }
}

static long count_right_in_row(int r)
{
    double sum = 0, squares = 0, exponentials = 0;
    for (int c = 0; c < COLUMNS; c++) {
        sum += x[r][c];
        squares += (double)x[r][c] * x[r][c];
        exponentials += exp((double)normalised[r][c]);
    }
    const double mean = sum / COLUMNS, deviation = sqrt(squares / COLUMNS - mean * mean + 1e-5);

    long right = 0;
    for (int c = 0; c < COLUMNS; c++) {
        const double norm = (x[r][c] - mean) / deviation * weight[c] + bias[c];
        const double share = exp((double)normalised[r][c]) / exponentials;
        right += fabs(normalised[r][c] - norm) < 1e-4 && fabs(shares[r][c] - share) < 1e-4 * share;
    }
    return right;
}

int main(void)
{
    make_problem();
    float *arrays[] = {upload(x, sizeof x), upload(weight, sizeof weight),
                       upload(bias, sizeof bias), device_array(sizeof x)};
    float *y = arrays[3];

    require(layer_norm_launch(NULL, kgen_upto(ROWS), COLUMNS, arrays[0], arrays[1], arrays[2], y));
    require(kgen_copy(NULL, normalised, y, sizeof normalised));
    require(softmax_launch(NULL, kgen_upto(ROWS), COLUMNS, y, y));
    require(kgen_copy(NULL, shares, y, sizeof shares));

    for (size_t at = 0; at < sizeof arrays / sizeof *arrays; at++)
        require(kgen_free(arrays[at]));
    long right = 0;
    for (int r = 0; r < ROWS; r++)
        right += count_right_in_row(r);
    return conclude("softmax", right, (long)ROWS * COLUMNS);
}

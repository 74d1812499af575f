/* Multiplies by a random matrix whose rows range from empty to longer than a warp. */
#include "spmv.kgen.h"

#include "../common/example.h"

#include <math.h>

enum { ROWS = 3001, LONGEST_ROW = 100 };

static int starts[ROWS + 1], columns[ROWS * LONGEST_ROW];
static double entries[ROWS * LONGEST_ROW], x[ROWS];

static void make_problem(void)
{
    for (int row = 0; row < ROWS; row++) {
        x[row] = random_real();
        starts[row + 1] = starts[row] + (int)(next_random() % (row % 4 ? 12 : LONGEST_ROW));
        for (int at = starts[row]; at < starts[row + 1]; at++) {
            columns[at] = (int)(next_random() % ROWS);
            entries[at] = random_real();
        }
    }
}

/* Also fills y with NaNs, so that the next product cannot pass on this one's results. */
static long count_right(double *device_y)
{
    static double y[ROWS];
    require(kgen_copy(NULL, y, device_y, sizeof y));
    require(kgen_memset(NULL, device_y, 0xff, sizeof y));

    long right = 0;
    for (int row = 0; row < ROWS; row++) {
        double sum = 0;
        for (int at = starts[row]; at < starts[row + 1]; at++)
            sum += entries[at] * x[columns[at]];
        right += fabs(y[row] - sum) < 1e-12;
    }
    return right;
}

int main(void)
{
    make_problem();
    void *arrays[] = {upload(starts, sizeof starts), upload(columns, sizeof columns),
                      upload(entries, sizeof entries), upload(x, sizeof x), device_array(sizeof x)};
    const struct Matrix a = {ROWS, arrays[0], arrays[1], arrays[2]};
    double *device_x = arrays[3], *device_y = arrays[4];

    require(spmv_launch(NULL, kgen_upto(ROWS), a, device_x, device_y));
    long right = count_right(device_y);
    require(spmv_by_team_launch(NULL, kgen_upto(ROWS), a, device_x, device_y));
    right += count_right(device_y);
    require(spmv_league_launch(NULL, kgen_blocks(7, 1, 1), a, device_x, device_y));
    right += count_right(device_y);

    for (size_t at = 0; at < sizeof arrays / sizeof *arrays; at++)
        require(kgen_free(arrays[at]));
    return conclude("spmv", right, 3 * ROWS);
}

/* Transposes a matrix whose sides are not multiples of the tile. */
#include "transpose.h"
#include "transpose.kgen.h"

#include "../common/example.h"

enum { ROWS = 301, COLUMNS = 517 };

static int tiles(int length)
{
    return (length + TRANSPOSE_TILE - 1) / TRANSPOSE_TILE;
}

int main(void)
{
    static float in[ROWS][COLUMNS], out[COLUMNS][ROWS];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            in[row][column] = (float)random_real();
    float *device_in = upload(in, sizeof in), *device_out = device_array(sizeof out);

    const kgen_grid grid = kgen_blocks(tiles(COLUMNS), tiles(ROWS), 1);
    require(transpose_launch(NULL, grid, ROWS, COLUMNS, device_in, device_out));

    require(kgen_copy(NULL, out, device_out, sizeof out));
    require(kgen_free(device_in));
    require(kgen_free(device_out));

    long right = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            right += out[column][row] == in[row][column];
    return conclude("transpose", right, ROWS * COLUMNS);
}

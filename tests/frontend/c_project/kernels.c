/* C as people write it: any C compiler takes this file as it is. NOLINTFILE */
#include "grid.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>

typedef float real;

struct cell_note {
    int mark;
};

const int mark = 7;
static const real taps[3] = {[0] = 1, [1] = 2, [2] = 1};
_Static_assert(sizeof taps == 3 * sizeof(real), "three taps");

static int clamp(int value, int low, int high);

int column_at(grid shape, enum edge edge, int column)
{
    return edge == EDGE_WRAP ? (column + shape.width) % shape.width
                             : clamp(column, 0, shape.width - 1);
}

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

int describe(grid shape, char *text, size_t size)
{
    return snprintf(text, size, "%d x %d", shape.width, shape.height);
}

#pragma kgen kernel index(row, column)
void smooth(int row, int column, grid shape, enum edge edge, const real *restrict in,
            real *restrict out)
{
    register real sum = 0;
    for (int tap = 0; tap < 3; tap++)
        sum += taps[tap] * in[cell_of(shape, row, column_at(shape, edge, column + tap - 1))];
    out[cell_of(shape, row, column)] = sum;
}

#pragma kgen kernel
void roots(size_t i, _Bool negate, const uint8_t squares[], real (*out)[2], struct cell_note *notes)
{
    const grid narrowed = {i};
    const struct cell_note note = {.mark = mark + narrowed.height};
    out[i][negate] = negate ? -sqrtf(squares[i]) : sqrtf(squares[i]);
    notes[i] = note;
}

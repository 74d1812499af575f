/* All the device code. Indices are global, and `stored` is the box that a rank's arrays hold. */
#include "box.h"

#include <math.h>

/* The weights are powers of two, so fused multiply-adds cannot change a bit of the result. */
#pragma kgen kernel index(k, j, i)
void diffuse(int k, int j, int i, Box stored, double *next, const double *now)
{
    const long at = box_offset(stored, k, j, i);
    const long row = box_length(stored, 2), plane = row * box_length(stored, 1);
    const double neighbours = now[at - 1] + now[at + 1] + now[at - row] + now[at + row] +
                              now[at - plane] + now[at + plane];
    next[at] = (2 * now[at] + neighbours) / 8;
}

#pragma kgen kernel index(k, j, i)
void pack(int k, int j, int i, Box face, double *message, Box stored, const double *field)
{
    message[box_offset(face, k, j, i)] = field[box_offset(stored, k, j, i)];
}

#pragma kgen kernel index(k, j, i)
void unpack(int k, int j, int i, Box face, const double *message, Box stored, double *field)
{
    field[box_offset(stored, k, j, i)] = message[box_offset(face, k, j, i)];
}

#pragma kgen kernel index(k, j, i) reduce(max : largest)
void compare(int k, int j, int i, Box stored, const double *a, const double *b, double *largest)
{
    const long at = box_offset(stored, k, j, i);
    *largest = fmax(*largest, fabs(a[at] - b[at]));
}

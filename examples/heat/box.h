/* A box of cells, and where each lies in an array that holds just that box. */
#ifndef HEAT_BOX_H
#define HEAT_BOX_H

#include <kgen.h>

/* The axes are z, y and x; x runs fastest in memory. */
typedef struct Box {
    int begin[3], end[3];
} Box;

KGEN_FUNCTION static inline long box_length(Box box, int axis)
{
    return box.end[axis] - box.begin[axis];
}

KGEN_FUNCTION static inline long box_offset(Box box, int k, int j, int i)
{
    const long row = (k - box.begin[0]) * box_length(box, 1) + (j - box.begin[1]);
    return row * box_length(box, 2) + (i - box.begin[2]);
}

static inline size_t box_cells(Box box)
{
    return (size_t)(box_length(box, 0) * box_length(box, 1) * box_length(box, 2));
}

#endif

#ifndef GRID_H
#define GRID_H

#include <kgen.h>

typedef struct {
    int width, height;
} grid;

enum edge { EDGE_CLAMP, EDGE_WRAP };

KGEN_FUNCTION static inline int cell_of(grid shape, int row, int column)
{
    return row * shape.width + column;
}

/* Defined in kernels.c, and called by its kernels and by main.c alike. */
int column_at(grid shape, enum edge edge, int column);

#endif

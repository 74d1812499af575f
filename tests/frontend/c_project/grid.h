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

/* Both are defined in kernels.c. Kernels and main.c alike call the first. */
int column_at(grid shape, enum edge edge, int column);
int describe(grid shape, char *text, size_t size);

#endif

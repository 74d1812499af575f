/* Tiles: where an array is contiguous along another index than the last, as in `c[i*n + j]`, a
 * block moves a square of it between memory and shared memory along that index. Each call gets a
 * pointer that leads to its own element of the square. All else has its true value. */
#ifndef KGEN_TILE_H
#define KGEN_TILE_H

#include "plan/rows.h"

typedef struct {
    const Array *array;
    Polynomial start; /* of a call's element, from the array's pointer */
    int64_t size;     /* of that element */
    int64_t word;
    int64_t position, pitch; /* in shared memory */
} TileArray;

typedef struct {
    int axis; /* along which its arrays are contiguous */
    int side;
    LIST(TileArray) arrays;
    int64_t size; /* in shared memory */
    Conditions conditions;
} Tile;

/* NULL if no array can go through one, or if it would not fit `most_bytes`. */
const Tile *plan_tile(const Kernel *kernel, int side, int64_t most_bytes);

#endif

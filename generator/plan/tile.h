/* Tiles: where an array is contiguous along another index than the last, as in `c[i*n + j]`, a
 * block moves a square of it between memory and shared memory along that index.
 *
 * Each call gets 0 for its indices. Its pointers make up for that: they lead to the call's own
 * element of the square, or of an array that stays in memory. */
#ifndef KGEN_TILE_H
#define KGEN_TILE_H

#include "plan/rows.h"

typedef struct {
    const Array *array;
    Polynomial moving; /* the part of its offsets that the indices give */
    Polynomial fixed;  /* the rest, for the first byte of a call's element */
    int64_t size;      /* of that element; 0 if the array stays in memory */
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

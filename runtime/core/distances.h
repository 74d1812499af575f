/* Distances between calls for the race check to try, such as n for the subscript i % n. */
#ifndef KGEN_CORE_DISTANCES_H
#define KGEN_CORE_DISTANCES_H

#include "formulas.h"

#pragma GCC visibility push(hidden)

enum { KGEN_MAX_DISTANCES = 16 };

typedef struct kgen_distances {
    int64_t of[KGEN_MAX_DISTANCES];
    int count;
} kgen_distances;

/* Does nothing if the distance is 0, unknown or already in the list, or if the list is full. */
void kgen_add_distance(kgen_distances *distances, int64_t distance);
/* Adds the period of each step that the value is computed from. `values` are those of any call. */
void kgen_add_periods(const kgen_race_table *table, const kgen_values *values, int value,
                      kgen_distances *distances);

#pragma GCC visibility pop

#endif

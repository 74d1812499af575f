/* Suggests how far apart two racing calls may be, where the subscript is not affine. For a[i % n],
 * calls n apart access the same element. For a[i / 2], neighbours may. races.c tries these
 * distances. */
#include "distances.h"

#include <stdbool.h>
#include <stdlib.h>

void kgen_add_distance(kgen_distances *distances, int64_t distance)
{
    for (int n = 0; n < distances->count; n++)
        if (distances->of[n] == distance)
            return;
    if (distance && distance != KGEN_UNKNOWN && distances->count < KGEN_MAX_DISTANCES)
        distances->of[distances->count++] = distance;
}

/* The distance between two calls for which the step may give the same value; 0 if there is none. */
static int64_t period_of(const kgen_step *step, const kgen_values *values)
{
    switch (step->operation) {
    case KGEN_STEP_QUOTIENT:
    case KGEN_STEP_FLOOR_QUOTIENT:
    case KGEN_STEP_CHOICE:
        return 1;
    case KGEN_STEP_REMAINDER:
        return values->of[step->b];
    case KGEN_STEP_AND:
        return kgen_sum(values->of[step->b], 1);
    case KGEN_STEP_WRAP:
        return abs(step->bits) <= 16 ? 1 << abs(step->bits) : 0;
    default:
        return 0;
    }
}

void kgen_add_periods(const kgen_race_table *table, const kgen_values *values, int value,
                      kgen_distances *distances)
{
    bool is_used[KGEN_MAX_VALUES];
    memset(is_used, 0, (size_t)value);
    is_used[value] = true;
    for (int n = value - KGEN_FIRST_STEP; n >= table->argument_count; n--) {
        const kgen_step *step = &table->steps[n];
        if (!is_used[KGEN_FIRST_STEP + n])
            continue;
        is_used[step->a] = is_used[step->b] = is_used[step->c] = true;
        kgen_add_distance(distances, period_of(step, values));
    }
}

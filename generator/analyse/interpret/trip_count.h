/* How many iterations a loop makes, from a constraint that each of them must meet. With the counter
 * of `for (k = 1; k <= n; k += 2)` written as 1 + 2*iteration, the constraint is n - 1 -
 * 2*iteration >= 0. */
#ifndef KGEN_INTERPRET_TRIP_COUNT_H
#define KGEN_INTERPRET_TRIP_COUNT_H

#include "analyse/interpret/machine.h"

/* The constraint fails from iteration reach / step + 1 on. `reach` is lost if nothing is known. */
typedef struct {
    Polynomial reach, step;
} TripCount;

/* Symbols with a number above `mark`, other than `iteration`, change from iteration to
 * iteration. */
TripCount trip_count_from(Symbols *symbols, const Constraint *constraint, const Symbol *iteration,
                          size_t mark);

#endif

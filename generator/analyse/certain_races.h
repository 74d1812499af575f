/* Finds a race that needs no launch to see, for -Wrace: every call stores to an element that its
 * neighbour along some index touches too, as in `a[i + 1] = a[i]` or `*sum += x[i]`. */
#ifndef KGEN_CERTAIN_RACES_H
#define KGEN_CERTAIN_RACES_H

#include "analyse/formulas.h"

/* It may add steps to the table. */
CertainRace find_certain_race(Formulas *formulas);

#endif

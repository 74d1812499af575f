/* The lines of --explain that describe a kernel's arrays, and its advice on restrict, on the order
 * of index(), and on floats that are computed in double. */
#ifndef KGEN_ADVICE_H
#define KGEN_ADVICE_H

#include "plan/plan.h"

/* The reason, with its place. */
const char *explained(Reason reason);
/* As in "x: loads x[i - 1], x[i + 1]". */
const char *describe_array(const Array *array);
/* For a kernel that has arrays_without_bounds(). */
const char *advice_on_bounds(const Kernel *kernel);
void advise_on_index_order(Plan *plan);
/* Points out calls such as cos(x) of a float, which C computes in double. */
void advise_on_precision(Plan *plan);

#endif

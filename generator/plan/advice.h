/* What --explain says of a kernel's arrays, of the order of its indices, and of its precision. */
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
/* Of floats that a maths function computes in double. */
void advise_on_precision(Plan *plan);

#endif

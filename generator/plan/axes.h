/* The wrappers of a kernel with `reduce(op: p[subscript])`. */
#ifndef KGEN_PLAN_AXES_H
#define KGEN_PLAN_AXES_H

#include "plan/plan.h"

/* `items` is the pragma's, or 0. */
void plan_axes(Plan *plan, Variant variant, int items, const Backend *backend);

#endif

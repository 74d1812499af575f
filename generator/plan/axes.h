/* The wrappers of a reduction along axes, `reduce(op: p[subscript])`, such as a sum of each row. In
 * order of preference they are _staged, _restrict, _items and the plain one. */
#ifndef KGEN_PLAN_AXES_H
#define KGEN_PLAN_AXES_H

#include "plan/plan.h"

/* `items` is the pragma's, or 0. */
void plan_axes(Plan *plan, Variant variant, int items, const Backend *backend);

#endif

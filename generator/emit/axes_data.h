/* The data for a kernel that reduces along some axes, as with `reduce(+: y[r])`.
 *
 * Such a kernel has two groups of reductions: `subscripted`, with one result for each value of the
 * subscript, and `scalars`, the ordinary ones. Each group is an object with its own `totals`. */
#ifndef KGEN_EMIT_AXES_DATA_H
#define KGEN_EMIT_AXES_DATA_H

#include "model.h"
#include "support/template.h"

/* To the kernel's data, which has its `totals` already. */
void add_axes_data(json_t *data, const Kernel *kernel);
/* Reorders `totals` in a body's data, since <kgen/wrapper/axis_calls.h> passes them so. */
void put_subscripted_totals_first(json_t *data);

#endif

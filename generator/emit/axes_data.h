/* The text for a kernel with `reduce(op: p[subscript])`. */
#ifndef KGEN_EMIT_AXES_DATA_H
#define KGEN_EMIT_AXES_DATA_H

#include "plan/plan.h"
#include "support/template.h"

/* Adds `axes_text` to the kernel's data, and gives each of its variants a `body_text`. */
void add_axes_data(json_t *data, const Plan *plan);

#endif

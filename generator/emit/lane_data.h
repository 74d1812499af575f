/* The copy of a function that the lanes of an index run together: see ir/lane_code.h. */
#ifndef KGEN_EMIT_LANE_DATA_H
#define KGEN_EMIT_LANE_DATA_H

#include "plan/plan.h"
#include "support/template.h"

/* Insertions that put each such copy after its function, in the order of INPUT. */
Edits lane_functions(const Module *module, Plans plans, const Options *options);
/* For a wrapper that calls one. */
void add_lane_variant_data(json_t *data, const Kernel *kernel, const Variant *variant);

#endif

/* The copy of a function that the lanes of one index run together; see ir/lane_code.h.
 *
 * The copy is the function's own text with two kinds of part replaced. A lane loop becomes a lambda
 * that each lane calls for its share of the iterations (templates/lanes/loop.tmpl). An expression
 * with an effect becomes a lambda that only one lane calls (once.tmpl). */
#ifndef KGEN_EMIT_LANE_DATA_H
#define KGEN_EMIT_LANE_DATA_H

#include "plan/plan.h"
#include "support/template.h"

/* Insertions that put each such copy after its function, in the order of INPUT. */
Edits lane_functions(const Module *module, Plans plans, const Options *options);
/* To the data of a body that calls such a copy. */
void add_lane_variant_data(json_t *data, const Kernel *kernel, const Variant *variant);
/* Whether the copy's loops have windows, which this variant does not use. */
bool drops_windows(const Variant *variant);

#endif

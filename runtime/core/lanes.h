/* How many threads share an index, from the length of the loops that they share. */
#ifndef KGEN_CORE_LANES_H
#define KGEN_CORE_LANES_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Sets the shape for a KGEN_VARIANT_LANE_LOOPS variant. Returns false if another variant suits the
 * launch better. */
bool kgen_shape_lanes(const kgen_job *job, const kgen_variant *variant, kgen_shape *shape);
/* The condition of KGEN_VARIANT_BY_LENGTH. */
bool kgen_suits_length(const kgen_job *job, const kgen_variant *variant);

#pragma GCC visibility pop

#endif

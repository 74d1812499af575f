/* The condition of KGEN_VARIANT_WHOLE_WARPS. */
#ifndef KGEN_CORE_WARPS_H
#define KGEN_CORE_WARPS_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* For a shape with one item a thread, and no skip. */
bool kgen_has_whole_warps(const kgen_job *job, const kgen_shape *shape);

static inline bool kgen_fills_warps(const kgen_job *job, const kgen_shape *shape)
{
    return !(shape->variant->flags & KGEN_VARIANT_WHOLE_WARPS) || kgen_has_whole_warps(job, shape);
}

kgen_status kgen_refuse_partial_warps(const kgen_job *job) __attribute__((cold));

#pragma GCC visibility pop

#endif

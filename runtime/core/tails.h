/* Checks whether a range may end inside a warp or a block. */
#ifndef KGEN_CORE_TAILS_H
#define KGEN_CORE_TAILS_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Whether the condition of the kernel's tail table may hold for one of the last `indices` along the
 * axis. The axis KGEN_MAX_RANK stands for any call. */
bool kgen_tail_matters(const kgen_job *job, int axis, uint64_t indices);

/* For a shape with one item a thread, and no skip. */
bool kgen_has_whole_warps(const kgen_job *job, const kgen_shape *shape);

static inline bool kgen_fills_warps(const kgen_job *job, const kgen_shape *shape)
{
    return !(shape->variant->flags & KGEN_VARIANT_WHOLE_WARPS) || kgen_has_whole_warps(job, shape);
}

kgen_status kgen_refuse_partial_warps(const kgen_job *job) __attribute__((cold));

#pragma GCC visibility pop

#endif

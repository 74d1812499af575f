/* Launches of kernels with `reduce(op: p[subscript])`. <kgen/axes.h> defines the terms.
 *
 *   axes_check.c   refuses results that would collide or that the device cannot reach
 *   axes_fit.c     divides the range among threads and blocks
 *   axes.c         launches */
#ifndef KGEN_CORE_AXES_H
#define KGEN_CORE_AXES_H

#include "fold.h"

#include <kgen/axes.h>

#pragma GCC visibility push(hidden)

static inline uint64_t kgen_count_along(const kgen_job *job, uint32_t axis)
{
    const kgen_range range = kgen_range_along(job, axis);
    return range.end > range.begin ? (uint64_t)range.end - (uint64_t)range.begin : 0;
}

static inline bool kgen_is_kept(const kgen_job *job, uint32_t axis)
{
    return job->kernel->axes->kept >> axis & 1;
}

kgen_status kgen_check_axes(const kgen_job *job);

/* Sets the piece's threads, and a grid that may be too large for the device. `capacity` is the
 * number of blocks that the device holds at once. */
void kgen_fit_axes(const kgen_job *job, uint64_t capacity, kgen_axes_piece *piece,
                   uint64_t grid[KGEN_MAX_RANK]);
/* The same for the second launch, which merges the parts of `results` results. Returns the number
 * of blocks. */
uint64_t kgen_fit_merge(const kgen_job *job, uint64_t results, kgen_axes_piece *piece);

kgen_status kgen_run_axes(const kgen_job *job);

#pragma GCC visibility pop

#endif

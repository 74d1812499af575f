/* Ranges of more than three indices. A grid has three axes, so the indices from axis 2 outwards are
 * folded into z, which counts their combinations in the serial loop's order. kgen_folded_piece in
 * <kgen/abi.h> says how a wrapper gets them back. */
#ifndef KGEN_CORE_FOLD_H
#define KGEN_CORE_FOLD_H

#include "job.h"

#pragma GCC visibility push(hidden)

static inline bool kgen_is_folded(const kgen_job *job)
{
    return job->kernel->rank > KGEN_MAX_RANK;
}

/* How many axes of the job's box are in use. */
static inline uint32_t kgen_box_rank(const kgen_job *job)
{
    return kgen_is_folded(job) ? KGEN_MAX_RANK : job->kernel->rank;
}

/* The values of one index, whether it is folded or not. The axis is below the kernel's rank. */
static inline kgen_range kgen_range_along(const kgen_job *job, uint32_t axis)
{
    return job->ranges[job->kernel->rank - 1 - axis];
}

static inline int64_t kgen_first_index(const kgen_job *job, uint32_t axis)
{
    return kgen_range_along(job, axis).begin;
}

static inline int64_t kgen_last_index(const kgen_job *job, uint32_t axis)
{
    return (int64_t)((uint64_t)kgen_range_along(job, axis).end - 1);
}

static inline uint64_t kgen_index_count(const kgen_job *job, uint32_t axis)
{
    return (uint64_t)kgen_last_index(job, axis) - (uint64_t)kgen_first_index(job, axis) + 1;
}

/* Sets the z axis of a box that is not empty. */
kgen_status kgen_fold_box(kgen_job *job);

/* Fills in the outer indices of a piece that has its origin. */
void kgen_fold_piece(const kgen_job *job, kgen_folded_piece *folded);

#pragma GCC visibility pop

#endif

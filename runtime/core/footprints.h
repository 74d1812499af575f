/* The bytes that a job reaches through each of its arrays, and whether those arrays overlap. */
#ifndef KGEN_CORE_FOOTPRINTS_H
#define KGEN_CORE_FOOTPRINTS_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Gives the first and last index along each axis. The range must not be empty. */
void kgen_index_intervals(const kgen_job *job, kgen_interval indices[KGEN_MAX_INDICES]);

static inline bool kgen_is_empty(kgen_interval interval)
{
    return interval.low > interval.high;
}

static inline bool kgen_is_bounded(kgen_interval interval)
{
    return interval.low != INT64_MIN && interval.high != INT64_MAX;
}

/* high - low, of an interval that is not empty. Its length, which is 1 more, might not fit 64
 * bits. */
static inline uint64_t kgen_distance(kgen_interval interval)
{
    return (uint64_t)interval.high - (uint64_t)interval.low;
}

/* Makes every array's footprint empty, as a kgen_footprint_function expects to find it. */
static inline void kgen_clear_footprints(const kgen_kernel *kernel, kgen_footprint *footprints)
{
    const kgen_interval empty = {INT64_MAX, INT64_MIN};
    for (uint32_t n = 0; n < kernel->array_count; n++)
        footprints[n] = (kgen_footprint){.possible = empty, .certain = empty};
}

/* One for each of the kernel's arrays. The first call for a launch evaluates them, and must come
 * before kgen_run, which changes the job's arguments. */
const kgen_footprint *kgen_footprints(const kgen_job *job);

/* The condition of KGEN_VARIANT_DISJOINT. */
bool kgen_is_disjoint(const kgen_job *job, const kgen_variant *variant);

/* Whether two intervals of bytes overlap, each counted from its own pointer. An unbounded interval
 * overlaps every one that is not empty. */
bool kgen_overlap(uint64_t a_pointer, kgen_interval a, uint64_t b_pointer, kgen_interval b);

#pragma GCC visibility pop

#endif

/* What the launch of a scan needs beyond that of a reduction. */
#ifndef KGEN_CORE_SCANS_H
#define KGEN_CORE_SCANS_H

#include "split.h"

#pragma GCC visibility push(hidden)

static inline bool kgen_is_scan(const kgen_job *job)
{
    return job->shape.variant->flags & KGEN_VARIANT_SCANS;
}

/* Refuses arrays that overlap in a way that would give another result than the serial loop. */
kgen_status kgen_check_scan(const kgen_job *job);

/* The bytes of scratch that the scan needs after the header. */
size_t kgen_scan_bytes(const kgen_job *job, const kgen_split *split);

/* Launches all pieces. The first has its scratch already. */
kgen_status kgen_run_scan(const kgen_job *job, kgen_split *split);

#pragma GCC visibility pop

#endif

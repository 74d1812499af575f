/* The bounds check of KGEN_DEBUG=1. It refuses a launch that is certain to access memory outside an
 * allocation. */
#ifndef KGEN_CORE_BOUNDS_H
#define KGEN_CORE_BOUNDS_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Safe while the job's stream, or any other, is capturing. */
kgen_status kgen_check_bounds(const kgen_job *job, bool capturing);

#pragma GCC visibility pop

#endif

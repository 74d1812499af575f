/* Whether the device can reach the arrays of a loop under `#pragma kgen for`. */
#ifndef KGEN_CORE_REACH_H
#define KGEN_CORE_REACH_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Refuses an array that the device cannot reach. The range is not empty. */
kgen_status kgen_check_reach(const kgen_job *job);

#pragma GCC visibility pop

#endif

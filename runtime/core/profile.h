/* KGEN_PROFILE=1: each kernel's launches, time, occupancy and bytes, on standard error at exit. */
#ifndef KGEN_CORE_PROFILE_H
#define KGEN_CORE_PROFILE_H

#include "timer.h"

#pragma GCC visibility push(hidden)

/* A launch that goes into a graph is counted apart, and not timed. */
kgen_status kgen_run_profiled(const kgen_job *job, bool capturing, kgen_listeners listeners);

#pragma GCC visibility pop

#endif

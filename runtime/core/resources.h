/* The registers, shared memory and occupancy of a compiled wrapper on a device. */
#ifndef KGEN_CORE_RESOURCES_H
#define KGEN_CORE_RESOURCES_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* Checks the job's block and shared memory against its wrapper and device, and opts in to shared
 * memory above the default limit. */
kgen_status kgen_check_resources(const kgen_job *job);

/* Whether the job's wrapper, as it was compiled, waits for the kernels before it. */
kgen_status kgen_wrapper_waits(const kgen_job *job, bool *waits);

/* Whether the compiler put a window's buffer on the stack, and not in registers. See
 * KGEN_LEAST_WINDOW_BYTES. */
bool kgen_has_window_in_memory(const kgen_job *job, const kgen_variant *variant);

/* How many of the wrapper's largest blocks the whole device holds at once; at least 1. */
kgen_status kgen_device_capacity(const kgen_job *job, uint64_t *blocks);

/* For the job's own block and shared memory: resident blocks per multiprocessor, and their share
 * of the threads that it can hold. This asks the backend every time. */
kgen_status kgen_occupancy(const kgen_job *job, int *blocks, double *share);

#pragma GCC visibility pop

#endif

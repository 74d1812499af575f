/* Checks the grid of a team that has `cooperative` or `cluster`. */
#ifndef KGEN_CORE_COOPERATIVE_H
#define KGEN_CORE_COOPERATIVE_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* All blocks of a cooperative grid must fit on the device at once. A grid of clusters must be a
 * multiple of the cluster along each axis. */
kgen_status kgen_check_cooperative(const kgen_job *job);

#pragma GCC visibility pop

#endif

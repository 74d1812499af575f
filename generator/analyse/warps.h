/* Whether a kernel's warp collectives survive the range guard.
 *
 * Threads past the end of the range return early. A vote then counts the lanes that are left, which
 * is what its caller means. But a shuffle may read a lane that is gone, and gets garbage. */
#ifndef KGEN_WARPS_H
#define KGEN_WARPS_H

#include "model.h"

/* By the collectives' names alone; tails.h looks closer. */
bool needs_whole_warps(const Kernel *kernel);
/* Whether the collective of that name needs no lane that is gone. */
bool counts_real_lanes(const char *name);
/* Whether a lane's number that the kernel computes is likely to be picked from a vote. */
bool picks_voters(const Kernel *kernel);

#endif

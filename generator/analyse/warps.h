/* Whether a kernel's warp collectives survive the range guard.
 *
 * Threads past the end of the range return early. A vote then counts the lanes that are left, which
 * is what its caller means. But a shuffle may read a lane that is gone, and gets garbage. */
#ifndef KGEN_WARPS_H
#define KGEN_WARPS_H

#include "model.h"

bool needs_whole_warps(const Kernel *kernel);

#endif

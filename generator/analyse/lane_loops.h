/* Decides whether the lanes of an index can run a kernel's function together (see ir/lane_code.h).
 * If they cannot, it records the obstacle. */
#ifndef KGEN_ANALYSE_LANE_LOOPS_H
#define KGEN_ANALYSE_LANE_LOOPS_H

#include "model.h"

/* After find_accesses(). The first body's LaneCode then holds for all architectures. */
void settle_lane_code(Kernel *kernel);

#endif

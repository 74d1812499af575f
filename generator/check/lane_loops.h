/* Refuses a loop under `#pragma kgen lanes` whose iterations are not independent: one that assigns
 * to an outer variable, misuses an accumulator, or is certain to race. */
#ifndef KGEN_CHECK_LANE_LOOPS_H
#define KGEN_CHECK_LANE_LOOPS_H

#include "model.h"

void check_lane_loops(const Kernel *kernel);

#endif

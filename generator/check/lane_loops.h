/* Refuses a lane loop whose iterations are not independent. */
#ifndef KGEN_CHECK_LANE_LOOPS_H
#define KGEN_CHECK_LANE_LOOPS_H

#include "model.h"

void check_lane_loops(const Kernel *kernel);

#endif

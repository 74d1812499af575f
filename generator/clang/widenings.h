/* Finds where a lane loop turns a __nv_bfloat16 into a float. NVIDIA's header does that in
 * assembly, which hides from nvcc that two loops compute the same from a row in registers. */
#ifndef KGEN_WIDENINGS_H
#define KGEN_WIDENINGS_H

#include "clang/functions.h"

/* Leaves out any whose text cannot be replaced without a change in meaning. */
void find_widenings(const Unit *unit, const Node *body, LaneLoop *loop);

#endif

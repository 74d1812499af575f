/* Whether a team's grid suits a launch in which blocks work together. */
#ifndef KGEN_CORE_COOPERATIVE_H
#define KGEN_CORE_COOPERATIVE_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* The device holds all of a cooperative grid at once, and a grid is whole clusters. */
kgen_status kgen_check_cooperative(const kgen_job *job);

#pragma GCC visibility pop

#endif

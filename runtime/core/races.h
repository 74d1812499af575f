/* The race check: refuses a launch in which two calls are certain to touch one element, one of
 * them storing. */
#ifndef KGEN_CORE_RACES_H
#define KGEN_CORE_RACES_H

#include "job.h"

#pragma GCC visibility push(hidden)

/* For a kernel that has a race table, on a range of several indices. */
kgen_status kgen_check_races(const kgen_job *job);

#pragma GCC visibility pop

#endif

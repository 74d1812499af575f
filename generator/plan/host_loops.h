/* The cpu backend's wrappers for a kernel whose calls do not cooperate: parallel loops. */
#ifndef KGEN_HOST_LOOPS_H
#define KGEN_HOST_LOOPS_H

#include "plan/plan.h"

Variant as_host_loop(const Kernel *kernel, Variant variant);
void plan_host_loops(Plan *plan, Variant variant);

#endif

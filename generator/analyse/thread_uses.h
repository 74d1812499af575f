/* Finds what a `kernel` does that is right only for some ways of giving its indices to threads:
 *
 *     a store that all the lanes of an index make, or that clamped threads repeat
 *     a use of blockIdx or gridDim, since a long range may take several grids
 *     an `extern __shared__` array, which needs a size in the pragma
 *
 * check/threads.c refuses some of these, and plan/plan.c limits the launches of the others. */
#ifndef KGEN_THREAD_USES_H
#define KGEN_THREAD_USES_H

#include "model.h"

/* Needs the kernel's effects. */
ThreadUses find_thread_uses(const Kernel *kernel);

#endif

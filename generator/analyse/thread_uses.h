/* What a `kernel` does that is right only for some ways of giving its indices to threads.
 *
 * Several threads may call with one index: the lanes of a member, or under `active` the threads
 * past the range's end. A long range may take several grids. And no launch can add shared memory.
 */
#ifndef KGEN_THREAD_USES_H
#define KGEN_THREAD_USES_H

#include "model.h"

/* Needs the kernel's effects. */
ThreadUses find_thread_uses(const Kernel *kernel);

#endif

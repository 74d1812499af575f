/* Refuses a `kernel` whose use of its threads is wrong in every launch: a store that all lanes
 * repeat, state that is kept from one call to the next, or dynamic shared memory with no size. */
#ifndef KGEN_CHECK_THREADS_H
#define KGEN_CHECK_THREADS_H

#include "model.h"

void check_threads(const Kernel *kernel);

#endif

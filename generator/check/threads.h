/* Refuses a `kernel` whose use of its threads can be right in no launch. */
#ifndef KGEN_CHECK_THREADS_H
#define KGEN_CHECK_THREADS_H

#include "model.h"

void check_threads(const Kernel *kernel);

#endif

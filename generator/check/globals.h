/* Refuses the variables with static storage that would behave differently in a kernel than in a
 * serial loop: a host's global, a thread-local one, or a static local that all calls write. */
#ifndef KGEN_CHECK_GLOBALS_H
#define KGEN_CHECK_GLOBALS_H

#include "model.h"

void check_globals(const Kernel *kernel);

#endif

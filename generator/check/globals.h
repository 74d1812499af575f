/* Refuses the variables with static storage that a kernel cannot use as its plain reading does. */
#ifndef KGEN_CHECK_GLOBALS_H
#define KGEN_CHECK_GLOBALS_H

#include "model.h"

void check_globals(const Kernel *kernel);

#endif

/* Refuses a loop under `#pragma kgen for` whose kernel would not do what the serial loop does. */
#ifndef KGEN_CHECK_LOOPS_H
#define KGEN_CHECK_LOOPS_H

#include "model.h"

void check_loop(const Kernel *kernel);
void warn_of_loop_race(const Kernel *kernel, const CertainRace *race);
/* Refuses any kernel that reaches a function with such a loop. */
void check_no_inner_launch(const Kernel *kernel);

#endif

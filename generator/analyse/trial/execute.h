/* Runs a function's IR on actual numbers. */
#ifndef KGEN_TRIAL_EXECUTE_H
#define KGEN_TRIAL_EXECUTE_H

#include "analyse/trial/world.h"

void execute_function(World *world, const Function *function, const Datum *arguments, size_t count);

#endif

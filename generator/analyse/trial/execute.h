/* A concrete interpreter: it runs a function's IR on actual numbers, in the memory of world.h.
 * Undefined behaviour, or a construct that it cannot run, abandons the trial. */
#ifndef KGEN_TRIAL_EXECUTE_H
#define KGEN_TRIAL_EXECUTE_H

#include "analyse/trial/world.h"

void execute_function(World *world, const Function *function, const Datum *arguments, size_t count);

#endif

/* Gives each parameter its role, and checks that its type suits that role. */
#ifndef KGEN_PARAMETERS_H
#define KGEN_PARAMETERS_H

#include "clang/reading.h"

/* False if something is wrong or pending. */
bool read_parameters(KernelReading *reading);

#endif

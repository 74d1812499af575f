/* Refuses a reduction whose result would differ from that of a serial loop. */
#ifndef KGEN_ACCUMULATORS_H
#define KGEN_ACCUMULATORS_H

#include "model.h"

void check_accumulators(const Kernel *kernel);

#endif

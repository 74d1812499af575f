/* Refuses a scan that would not give the result of a serial loop. */
#ifndef KGEN_CHECK_SCANS_H
#define KGEN_CHECK_SCANS_H

#include "model.h"

/* False after an error. What is wrong for a reduction too is left to check/accumulators.h. */
bool check_scan(const Kernel *kernel);

#endif

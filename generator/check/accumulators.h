/* Refuses a reduction whose result would differ from that of a serial loop, as with
 * `out[(*count)++] = x[i]`. analyse/interpret/accumulators.h and analyse/trial find the misuse. */
#ifndef KGEN_CHECK_ACCUMULATORS_H
#define KGEN_CHECK_ACCUMULATORS_H

#include "model.h"

void check_accumulators(const Kernel *kernel);
/* In a serial loop, `sum = x[i]` keeps only the last value. So a loop's body, unlike a kernel's
 * function, may not assign its contribution. */
void refuse_assigned_accumulators(const Kernel *body, Location pragma);

#endif

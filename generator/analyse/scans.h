/* Whether a scan gives the result of a serial loop that makes only final calls.
 *
 * It does if the first call changes nothing but the accumulators, only combines its share into
 * them, and has the share that the final call has. The function is interpreted once for each of
 * these questions; see ScanRun. */
#ifndef KGEN_ANALYSE_SCANS_H
#define KGEN_ANALYSE_SCANS_H

#include "model.h"

/* Fills in kernel->scan, and the misuses of the accumulators. */
void analyse_scan(Kernel *kernel);

#endif

/* Checks that a scan gives the result of a serial loop that makes only final calls. ir/scan.h
 * explains the two calls.
 *
 * It does if three things hold. The first call changes nothing but the accumulators. It only
 * combines its contribution into them. And the final call has the same contribution. The function
 * is interpreted once for each question; see ScanRun. */
#ifndef KGEN_ANALYSE_SCANS_H
#define KGEN_ANALYSE_SCANS_H

#include "model.h"

/* Fills in kernel->scan, and the misuses of the accumulators. */
void analyse_scan(Kernel *kernel);

#endif

/* Checks the clauses of a scan: scan() and final() need each other, and rule out reduce(), a second
 * index, and anything by which calls would cooperate. */
#ifndef KGEN_CLANG_SCANS_H
#define KGEN_CLANG_SCANS_H

#include "clang/reading.h"

/* Call it once the parameters have their roles. False after an error. */
bool read_scan_clauses(KernelReading *reading);

#endif

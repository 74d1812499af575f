/* The clauses scan() and final(), and what they rule out. */
#ifndef KGEN_CLANG_SCANS_H
#define KGEN_CLANG_SCANS_H

#include "clang/reading.h"

/* Once the parameters have their roles. False after an error. */
bool read_scan_clauses(KernelReading *reading);

#endif

/* Reads the `#pragma kgen lanes` loops of a kernel's function, and cuts the code around them into
 * the parts of ir/lane_code.h. */
#ifndef KGEN_LANE_LOOPS_H
#define KGEN_LANE_LOOPS_H

#include "clang/reading.h"

/* Sets reading->body.lanes, if the function has such loops. `arguments` are its template arguments.
 * False after an error, or while a probe is pending. */
bool read_lane_loops(KernelReading *reading, const Definition *function, const char *arguments);
bool has_lane_pragma(const KernelReading *reading, const Definition *function);
/* Call it after all kernels are read. Reports the lane pragmas that are outside any kernel. */
void check_lane_pragmas(const ModuleReader *reader);

#endif

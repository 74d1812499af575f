/* What the interpreter gives the function of a scan, in each ScanRun.
 *
 * Only in the first call are the accumulators tagged as a reduction's are. Two other runs put the
 * same tags on something else, to see whether it reaches an accumulator. */
#ifndef KGEN_INTERPRET_SCAN_RUNS_H
#define KGEN_INTERPRET_SCAN_RUNS_H

#include "analyse/interpret/machine.h"

/* `accumulator` is its address, and holds a reduction's running value. */
void start_scanned(Machine *machine, const Parameter *parameter, const Value *accumulator);
/* For the parameter of final(). */
const Value *final_value(Machine *machine, const Parameter *parameter);
/* For each call, in any kernel. Notes one that a scan's first call must not make. */
void note_early_call(Machine *machine, const Function *callee);
/* The tag of a load from outside the call, in any kernel. */
Running running_of_read_back(Machine *machine, const Target *target, Type type);

#endif

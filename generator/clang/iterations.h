/* Makes the body of a loop a kernel of its own, so that the analyses and the windows apply to it.
 *
 * The counter becomes its index, and what the loop reduces become its accumulators. The numbers,
 * pointers and plain structs that it uses from outside become its other parameters, and so does the
 * address of what a reference refers to. Any other such variable is left out, and so holds unknown
 * values. */
#ifndef KGEN_ITERATIONS_H
#define KGEN_ITERATIONS_H

#include "clang/counted_loops.h"
#include "clang/reading.h"

/* Fills in the loop's accumulators and iteration. False after an error, or while a probe is
 * pending. */
bool read_iteration(KernelReading *reading, const Definition *function, const Pragma *pragma,
                    const CountedLoop *counted, LaneLoop *loop);

#endif

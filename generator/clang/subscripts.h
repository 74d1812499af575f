/* Turns the subscript of `reduce(op: p[subscript])` into a function in the IR, so that the analyses
 * can find which indices it depends on. */
#ifndef KGEN_CLANG_SUBSCRIPTS_H
#define KGEN_CLANG_SUBSCRIPTS_H

#include "clang/reading.h"

/* Gives the accumulator its Subscript. False after an error, or while a probe is pending. */
bool read_subscript(KernelReading *reading, Parameter *accumulator);

#endif

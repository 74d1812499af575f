/* Reads the accumulators that reduce() and scan() name, and checks that each type suits its
 * operator. For `reduce(combine, init: p)`, a probe finds the two functions. */
#ifndef KGEN_CLANG_REDUCTIONS_H
#define KGEN_CLANG_REDUCTIONS_H

#include "clang/reading.h"

/* Copies the clause's operator, and the brackets of that argument, to the parameter. */
void set_reduction(Parameter *accumulator, const Clause *clause, size_t argument);
/* `declared` is the parameter's type. False after an error, or while a probe is pending. */
bool read_reduction(KernelReading *reading, Parameter *accumulator, CXType declared);
/* The same, given the type of the accumulated value. */
bool read_accumulator(KernelReading *reading, Parameter *accumulator, CXType type);
void check_reduced_size(const Kernel *kernel);

#endif

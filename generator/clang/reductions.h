/* The accumulators that reduce() names: their operators and types. */
#ifndef KGEN_CLANG_REDUCTIONS_H
#define KGEN_CLANG_REDUCTIONS_H

#include "clang/reading.h"

/* Takes what the clause says of that argument. */
void set_reduction(Parameter *accumulator, const Clause *clause, size_t argument);
/* `declared` is the parameter's type. False after an error, or while a question is pending. */
bool read_reduction(KernelReading *reading, Parameter *accumulator, CXType declared);
/* The same, given the type of its value. */
bool read_accumulator(KernelReading *reading, Parameter *accumulator, CXType type);
void check_reduced_size(const Kernel *kernel);

#endif

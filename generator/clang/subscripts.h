/* The subscript of `reduce(op: p[subscript])`, as a function that the analyses can run. */
#ifndef KGEN_CLANG_SUBSCRIPTS_H
#define KGEN_CLANG_SUBSCRIPTS_H

#include "clang/reading.h"

/* Gives `total` its Subscript. False if that is wrong, or waits for another parse. */
bool read_subscript(KernelReading *reading, Parameter *accumulator);

#endif

/* Reads an index whose type is a class, such as `struct Cell { int id; }`. The launch counts in
 * integers, and the wrapper builds the object from each one, as in `Cell{i}`. A probe checks that
 * this compiles, and finds the constructor. */
#ifndef KGEN_CLASS_INDEX_H
#define KGEN_CLASS_INDEX_H

#include "clang/reading.h"

/* Replaces `type` with the integer type that the constructor takes, or else that of the first
 * field. False after an error, or while a probe is pending. */
bool find_integer_behind(KernelReading *reading, Parameter *index, CXType *type);

#endif

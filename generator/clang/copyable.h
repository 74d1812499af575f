/* Whether a launch can copy a type byte by byte. */
#ifndef KGEN_COPYABLE_H
#define KGEN_COPYABLE_H

#include "clang/reading.h"

/* Reports an error at the parameter if not. */
bool check_copyable(KernelReading *reading, const Parameter *parameter, CXType type);

#endif

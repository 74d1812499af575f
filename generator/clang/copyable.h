/* Checks that a parameter's type is trivially copyable, because a launch copies its arguments byte
 * by byte. libclang can only tell whether a type is plain data, so other classes need a probe. */
#ifndef KGEN_COPYABLE_H
#define KGEN_COPYABLE_H

#include "clang/reading.h"

/* False after an error at the parameter, or while the probe is pending. */
bool check_copyable(KernelReading *reading, const Parameter *parameter, CXType type);

#endif

/* An index whose type is a class, which the wrapper builds from an integer. */
#ifndef KGEN_CLASS_INDEX_H
#define KGEN_CLASS_INDEX_H

#include "clang/reading.h"

/* Replaces `type` with that integer's: the constructor's, or else the first field's. False if that
 * is wrong or pending. */
bool find_integer_behind(KernelReading *reading, Parameter *index, CXType *type);

#endif

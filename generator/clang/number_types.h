/* Which numbers a C type is made of, for callers that keep their data in typed arrays. */
#ifndef KGEN_NUMBER_TYPES_H
#define KGEN_NUMBER_TYPES_H

#include "model.h"
#include "clang/cursors.h"

/* `float`, `float[3]` and `struct { float x, y; }` are all made of "float32". */
NumberType number_type_of(CXType type);

#endif

/* An access as people read it: "x[i + 1]", "x[?]", or "bytes 4 to 7 of p[i]". */
#ifndef KGEN_ACCESS_TEXT_H
#define KGEN_ACCESS_TEXT_H

#include "ir/accesses.h"

const char *access_text(const Array *array, const Access *access);

#endif

/* Functions of the user's whose names the vendors' compilers have taken. */
#ifndef KGEN_CLASHES_H
#define KGEN_CLASHES_H

#include "clang/reading.h"

void check_clashes(const Reader *reader);

#endif

/* Functions of the user's whose names the vendors' compilers have taken. */
#ifndef KGEN_CLASHES_H
#define KGEN_CLASHES_H

#include "clang/reading.h"

bool clashes_with_vendor(const Unit *unit, CXCursor function);
void check_clashes(const ModuleReader *reader);

#endif

/* Refuses a function of the user's that the vendor's compiler also defines, such as `int min(int,
 * int)`, or `norm` with C's linkage. The compiler's own error would point into the generated
 * source. */
#ifndef KGEN_CLASHES_H
#define KGEN_CLASHES_H

#include "clang/reading.h"

bool clashes_with_vendor(const Unit *unit, CXCursor function);
void check_clashes(const ModuleReader *reader);

#endif

/* Threads past the end of a range return early. Whatever waits for them then gives wrong results
 * with no other sign, so such a kernel is refused. */
#ifndef KGEN_GUARDS_H
#define KGEN_GUARDS_H

#include "model.h"

void check_guard(const Kernel *kernel);

#endif

/* The range guard makes threads past the end of the range return early. A barrier or a shuffle that
 * needs those threads then goes wrong with no other sign. So a barrier is refused, and a warp
 * collective or an unseen callee draws a warning. */
#ifndef KGEN_GUARDS_H
#define KGEN_GUARDS_H

#include "model.h"

void check_guard(const Kernel *kernel);

#endif

/* Refuses what `reduce(op: p[subscript])` cannot do. */
#ifndef KGEN_CHECK_AXES_H
#define KGEN_CHECK_AXES_H

#include "model.h"

/* False if it has refused the kernel, whose accumulators then need no other message. */
bool check_axes(const Kernel *kernel);

#endif

/* Refuses a reduction along axes, `reduce(op: p[subscript])`, that kgen cannot run. The subscript
 * must be affine in the indices, the function must touch `p` only there, and it must not depend on
 * its thread. */
#ifndef KGEN_CHECK_AXES_H
#define KGEN_CHECK_AXES_H

#include "model.h"

/* False if it has refused the kernel, whose accumulators then need no other message. */
bool check_axes(const Kernel *kernel);

#endif

/* Refuses a grid-wide barrier where the blocks cannot all run at the same time, and clusters on a
 * backend that has none. */
#ifndef KGEN_CHECK_GRIDS_H
#define KGEN_CHECK_GRIDS_H

#include "backends.h"
#include "model.h"

/* False if it refuses the kernel. */
bool check_grid(const Kernel *kernel, const Backend *backend);

#endif

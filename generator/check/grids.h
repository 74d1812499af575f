/* Refuses code whose blocks wait for each other, where no launch can let them. */
#ifndef KGEN_CHECK_GRIDS_H
#define KGEN_CHECK_GRIDS_H

#include "backends.h"
#include "model.h"

/* False if it refuses the kernel. */
bool check_grid(const Kernel *kernel, const Backend *backend);

#endif

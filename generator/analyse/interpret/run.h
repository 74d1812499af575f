/* The interpreter's entry point: it runs one call of a kernel's function, as a wrapper would make
 * it. With `is_interior`, it assumes that the call is away from the edges (see interior.h). */
#ifndef KGEN_INTERPRET_RUN_H
#define KGEN_INTERPRET_RUN_H

#include "analyse/interpret/machine.h"

/* Returns the machine at the end of the call. It lives in the present arena. */
const Machine *run_kernel(Kernel *kernel, const Function *function, bool is_interior);

#endif

/* Runs one call of a kernel's function, as its wrapper would make it. */
#ifndef KGEN_INTERPRET_RUN_H
#define KGEN_INTERPRET_RUN_H

#include "analyse/interpret/machine.h"

/* Returns the machine at the end of the call. It lives in the present arena. */
const Machine *run_kernel(Kernel *kernel, const Function *function, bool is_interior);

#endif

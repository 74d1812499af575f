/* Finds a kernel's arrays and their accesses, by running the abstract interpreter (see
 * analyse/interpret/machine.h). The same run gives its cost, its race table and its tail table. */
#ifndef KGEN_ACCESSES_H
#define KGEN_ACCESSES_H

#include "model.h"

/* Needs the kernel's effects. */
void find_accesses(Kernel *kernel);

#endif

/* A kernel's arrays and their accesses, from a run of the abstract interpreter (see
 * analyse/interpret/machine.h). The same run gives its cost. */
#ifndef KGEN_ACCESSES_H
#define KGEN_ACCESSES_H

#include "model.h"

/* Needs the kernel's effects. */
void find_accesses(Kernel *kernel);

#endif

/* From a pragma and its declaration to the function that it means, and on to a Kernel. */
#ifndef KGEN_KERNELS_H
#define KGEN_KERNELS_H

#include "clang/reading.h"

/* Adds a kernel for each instance that has no fault. */
void read_pragma_site(ModuleReader *reader, const PragmaSite *site);
/* False, with a message, if a launcher or a symbol has the name already. */
bool claim_name(ModuleReader *reader, const char *name, Location where);

#endif

/* Makes the Kernels of one `#pragma kgen kernel` or `#pragma kgen team`.
 *
 * The pragma may be on a function, a functor or a template. This file finds the function that is
 * meant, with a probe for each instance(), and lowers it. It then has its parameters, clauses and
 * lane loops read. */
#ifndef KGEN_KERNELS_H
#define KGEN_KERNELS_H

#include "clang/reading.h"

/* Adds a kernel to the module for each instance that has no error. */
void read_pragma_site(ModuleReader *reader, const PragmaSite *site);
/* False, with a message, if a launcher or a symbol has the name already. */
bool claim_name(ModuleReader *reader, const char *name, Location where);

#endif

/* Reads `#pragma kgen symbol`, in INPUT and before an `extern` declaration in a user's header.
 *
 * A symbol is a global variable that both host code and kernels use. It is "plain" if it has no
 * __device__ or __constant__: it then lives on the host, and each launch updates a copy on the
 * device. */
#ifndef KGEN_SYMBOLS_H
#define KGEN_SYMBOLS_H

#include "clang/reading.h"

/* Call it before any kernel is lowered, since a kernel may come before the pragma. */
void read_symbols(ModuleReader *reader, PragmaSites sites);
/* The variables that have the pragma, in INPUT or in a header. */
Cursors marked_variables(const Unit *unit, PragmaSites sites);

#endif

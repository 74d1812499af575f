/* A marked __global__ function, which device code cannot call and host code may still launch with
 * <<<>>>. Both kinds of launch must run the one body.
 *
 * Where it can, kgen splits the definition (see clang/split_definition.h), and wrappers call the
 * body. Otherwise, and where the function has an attribute that a wrapper would lack, there is no
 * wrapper: the launcher launches the function itself. */
#ifndef KGEN_GLOBAL_FUNCTIONS_H
#define KGEN_GLOBAL_FUNCTIONS_H

#include "clang/reading.h"

/* Sets the kernel's callee and its `global`. `arguments` are its template's, as "<int, 4>". */
void read_global_function(KernelReading *reading, CXCursor function, const char *arguments);
/* Makes two views of a kernel agree on how it is launched. */
void merge_global_function(Kernel *kernel, Kernel *other);

#endif

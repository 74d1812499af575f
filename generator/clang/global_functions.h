/* Reads a __global__ function that has a kgen pragma. Device code cannot call it, and host code may
 * still launch it with <<<>>>. Both kinds of launch must run the same body.
 *
 * Where it can, kgen splits the definition (split_definition.h), and wrappers call the body. If it
 * cannot, or the function has an attribute that a wrapper would lack, there is no wrapper: the
 * launcher launches the function itself. */
#ifndef KGEN_GLOBAL_FUNCTIONS_H
#define KGEN_GLOBAL_FUNCTIONS_H

#include "clang/reading.h"

/* Sets the kernel's callee and its `global`. `arguments` are its template's, as "<int, 4>". */
void read_global_function(KernelReading *reading, CXCursor function, const char *arguments);
/* Makes the readings of a kernel for two targets agree on how it is launched. */
void merge_global_function(Kernel *kernel, Kernel *other);

#endif

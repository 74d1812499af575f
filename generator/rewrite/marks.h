/* The __device__ marks that INPUT leaves out.
 *
 * A function that kernels reach becomes __host__ __device__, so that host code can still call it,
 * unless it uses something that only a device has. The copies of headers get their marks
 * earlier, from clang/declarations.c. */
#ifndef KGEN_MARKS_H
#define KGEN_MARKS_H

#include "backends.h"
#include "model.h"

void add_device_marks(Module *module, const Backend *backend);

#endif

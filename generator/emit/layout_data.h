/* The data for the static assertions on the types that host code and kernels share. If a compiler
 * lays out such a type otherwise than kgen saw it, the build fails.
 *
 * C++ checks every shared type at the end of the file, where it is defined by then. C can check the
 * members only of a type that the header defines; of one that it declares, just the size. */
#ifndef KGEN_LAYOUT_DATA_H
#define KGEN_LAYOUT_DATA_H

#include "model.h"
#include "support/template.h"

void add_layouts(json_t *data, const Module *module);
/* To a kernel's data: the typedefs that a macro chooses, such as `real`. */
void add_chosen_types(json_t *data, const Kernel *kernel);

#endif

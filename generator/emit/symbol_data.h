/* The data about variables under `#pragma kgen symbol`. A plain one has no __device__ or
 * __constant__: it lives on the host, and the runtime keeps a copy of it on the device. */
#ifndef KGEN_SYMBOL_DATA_H
#define KGEN_SYMBOL_DATA_H

#include "model.h"
#include "support/template.h"

/* To the file's data. Also lists the device variables that other files define. */
void add_symbols(json_t *data, const Module *module);
/* To a kernel's data: the plain ones that it may use. */
void add_symbol_uses(json_t *data, const Kernel *kernel);

#endif

/* The templates' data about variables under `#pragma kgen symbol`. */
#ifndef KGEN_SYMBOL_DATA_H
#define KGEN_SYMBOL_DATA_H

#include "model.h"
#include "support/template.h"

void add_symbols(json_t *data, const Module *module);
/* The plain ones that the kernel uses. */
void add_symbol_uses(json_t *data, const Kernel *kernel);

#endif

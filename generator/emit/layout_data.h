/* The templates' data for the assertions on types that host code and kernels share. */
#ifndef KGEN_LAYOUT_DATA_H
#define KGEN_LAYOUT_DATA_H

#include "model.h"
#include "support/template.h"

void add_layouts(json_t *data, const Module *module);
/* To a kernel's data. */
void add_chosen_types(json_t *data, const Kernel *kernel);

#endif

/* A kernel's arrays, and the host function that works out their footprints at a launch. */
#ifndef KGEN_FOOTPRINT_DATA_H
#define KGEN_FOOTPRINT_DATA_H

#include "model.h"
#include "support/template.h"

void add_footprint_data(json_t *data, const Kernel *kernel);

#endif

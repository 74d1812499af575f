/* A kernel's arrays, and the host function that works out their footprints at a launch. Each symbol
 * becomes a variable, and each polynomial an expression, of <kgen/intervals.h>. */
#ifndef KGEN_FOOTPRINT_DATA_H
#define KGEN_FOOTPRINT_DATA_H

#include "model.h"
#include "support/template.h"

/* Of a parameter, among a launch's arguments. */
int argument_number(const Kernel *kernel, int parameter);
void add_footprint_data(json_t *data, const Kernel *kernel);

#endif

/* The data for loop.tmpl: what the launch of a `#pragma kgen for` knows of its variables. */
#ifndef KGEN_LOOP_DATA_H
#define KGEN_LOOP_DATA_H

#include "model.h"
#include "support/template.h"

void add_loop_data(json_t *data, const Kernel *kernel);

#endif

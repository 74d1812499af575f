/* The data of templates/races.tmpl: a kernel's race table. */
#ifndef KGEN_RACE_DATA_H
#define KGEN_RACE_DATA_H

#include "model.h"
#include "support/template.h"

void add_race_data(json_t *data, const Kernel *kernel);

#endif

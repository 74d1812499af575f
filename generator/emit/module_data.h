/* The module and the plans as the data that templates read. templates/README.md lists it. */
#ifndef KGEN_MODULE_DATA_H
#define KGEN_MODULE_DATA_H

#include "plan/plan.h"
#include "support/template.h"

json_t *module_data(const Module *module, Plans plans, const Options *options);

#endif

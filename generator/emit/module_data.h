/* The whole input file, as the data that the templates `source`, `header` and `explain` read. It
 * has the file's own names, and in `kernels` the data of each kernel. See templates/README.md. */
#ifndef KGEN_MODULE_DATA_H
#define KGEN_MODULE_DATA_H

#include "plan/plan.h"
#include "support/template.h"

json_t *module_data(const Module *module, Plans plans, const Options *options);

#endif

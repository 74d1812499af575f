/* From INPUT to the model. This folder is the only code that sees libclang. */
#ifndef KGEN_PARSE_H
#define KGEN_PARSE_H

#include "model.h"
#include "options.h"

/* Reports every fault that it finds, and still fills in the kernels that have none, so that the
 * later checks can report theirs in the same run. */
void parse_input(const Options *options, Module *module);

#endif

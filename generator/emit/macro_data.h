/* The templates' data for keeping the user's macros and flags apart from kgen's own code. */
#ifndef KGEN_MACRO_DATA_H
#define KGEN_MACRO_DATA_H

#include "model.h"
#include "options.h"
#include "support/template.h"

void add_macros(json_t *data, const Module *module, const Options *options);

#endif

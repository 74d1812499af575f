/* The refusals and warnings that follow from the analyses. */
#ifndef KGEN_CHECK_H
#define KGEN_CHECK_H

#include "backends.h"
#include "model.h"

void check_module(const Module *module, const Backend *backend);

#endif

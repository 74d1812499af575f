/* The checking pass: it turns what the analyses found into errors and warnings. Each file of this
 * folder checks one kind of fault, and changes nothing in the module. */
#ifndef KGEN_CHECK_H
#define KGEN_CHECK_H

#include "backends.h"
#include "model.h"

void check_module(const Module *module, const Backend *backend);

#endif

/* The make rule that says what the outputs depend on. */
#ifndef KGEN_DEPFILE_H
#define KGEN_DEPFILE_H

#include "model.h"
#include "options.h"

const char *render_depfile(const Module *module, const Options *options);

#endif

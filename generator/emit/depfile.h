/* The make rule that -MD and -MMD write: the outputs depend on INPUT, its headers and the files
 * of flags. */
#ifndef KGEN_DEPFILE_H
#define KGEN_DEPFILE_H

#include "model.h"
#include "options.h"

const char *render_depfile(const Module *module, const Options *options);

#endif

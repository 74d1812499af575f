/* The launchers as a Fortran module, for --fortran. */
#ifndef KGEN_FORTRAN_H
#define KGEN_FORTRAN_H

#include "model.h"
#include "options.h"

const char *render_fortran(const Module *module, const Options *options);

#endif

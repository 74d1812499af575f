/* The launchers as a Fortran module of ISO_C_BINDING interfaces, for --fortran.
 *
 * Fortran's names ignore case, start with a letter and are short, so not every C name is one.
 * A parameter without a usable name gets another; a function without one is left out. */
#ifndef KGEN_FORTRAN_H
#define KGEN_FORTRAN_H

#include "model.h"
#include "options.h"

const char *render_fortran(const Module *module, const Options *options);

#endif

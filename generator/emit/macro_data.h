/* The data that keeps the user's macros and flags apart from kgen's own code.
 *
 * A generated source reads kgen's headers first, with the user's macros hidden. Forced includes and
 * -fpack-struct take effect after those headers, and end with INPUT's text. The generated header
 * hides any macro that has the name of a parameter or a member. */
#ifndef KGEN_MACRO_DATA_H
#define KGEN_MACRO_DATA_H

#include "model.h"
#include "options.h"
#include "support/template.h"

void add_macros(json_t *data, const Module *module, const Options *options);

#endif

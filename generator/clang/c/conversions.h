/* Gives the code of a .c file C's meaning, although libclang and the compiler read it as C++.
 *
 * After a parse, this looks through INPUT and what it uses of the user's headers for expressions
 * that C would convert otherwise, and writes those conversions into the text (edits.h). libclang
 * then parses the new text, so the IR describes what is compiled. Most files need nothing. */
#ifndef KGEN_CLANG_C_CONVERSIONS_H
#define KGEN_CLANG_C_CONVERSIONS_H

#include "model.h"
#include "clang/unit.h"

/* True if the text has changed, and must be parsed again. Otherwise it refuses what still differs.
 * `module` is what was read from this parse, or NULL if that has errors; `may_lack_headers` then
 * says that a fuller prelude is still to be tried. */
bool convert_as_c(Unit *unit, const Module *module, bool may_lack_headers);
/* The same for C++, which needs only the casts of own_functions.h and conditionals.h. */
bool convert_as_cxx(Unit *unit, const Module *module);
/* The declarations that the conversions need before INPUT; NULL if there are none. */
const char *c_support_text(const Unit *unit);
/* Hands the conversions on to the generated source. */
void add_c_conversions(const Unit *unit, Module *module);

#endif

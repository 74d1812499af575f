/* Lists the user's macros, so that they can be hidden from kgen's own headers and generated code.
 * Otherwise `-Dsize=4` would break every `size` there. */
#ifndef KGEN_USER_MACROS_H
#define KGEN_USER_MACROS_H

#include "model.h"
#include "clang/unit.h"

/* The macros of -D flags, apart from those that configure a header, such as NDEBUG. */
Strings macros_of_flags(const Options *options);
/* Directives that hide those macros until the prelude has read its headers. */
const char *hiding_text(const Options *options);
void list_user_macros(const Unit *unit, Module *module);

#endif

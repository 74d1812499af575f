/* The user's macros, which kgen's own code must not see. */
#ifndef KGEN_USER_MACROS_H
#define KGEN_USER_MACROS_H

#include "model.h"
#include "clang/unit.h"

/* Those of -D that no header is meant to read. */
Strings macros_of_flags(const Options *options);
/* Directives that put them aside, until the prelude has read its headers. */
const char *hiding_text(const Options *options);
void list_user_macros(const Unit *unit, Module *module);

#endif

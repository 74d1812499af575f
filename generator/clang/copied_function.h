/* Finds the text from which the generated source makes a second function, for lanes to run. The
 * user's own stays as it is, for the plain wrapper and for any other caller. */
#ifndef KGEN_COPIED_FUNCTION_H
#define KGEN_COPIED_FUNCTION_H

#include "clang/functions.h"

/* Returns why a copy right after the function would not mean the same, or NULL. */
const char *find_copied_function(const Unit *unit, const Definition *function, LaneCode *code);

#endif

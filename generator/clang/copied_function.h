/* Finds the text of a function that has lane loops. The generated source holds a second copy of it,
 * rewritten for several lanes to run. The original stays as it is, for the plain wrapper and for
 * any other caller. */
#ifndef KGEN_COPIED_FUNCTION_H
#define KGEN_COPIED_FUNCTION_H

#include "clang/functions.h"

/* Returns why a copy right after the function would not mean the same, or NULL. */
const char *find_copied_function(const Unit *unit, const Definition *function, LaneCode *code);

#endif

/* Checks a `bool` that the user defines for C only, as in `typedef enum { false, true } bool`.
 *
 * C++ cannot compile that definition, so it keeps its own bool, which is smaller and holds only 0
 * and 1. */
#ifndef KGEN_C_OWN_BOOL_H
#define KGEN_C_OWN_BOOL_H

#include "clang/unit.h"

/* Refuses code that could tell the two apart. */
void check_own_bool(const Unit *unit, Nodes nodes, Location definition);

#endif

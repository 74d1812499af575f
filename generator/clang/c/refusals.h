/* C that C++ compiles with another meaning, and that no conversion mends: names that the two
 * languages look up differently, empty structs, `auto`, and pointers into compound literals. */
#ifndef KGEN_C_REFUSALS_H
#define KGEN_C_REFUSALS_H

#include "clang/unit.h"

/* `nodes` is the user's code, in the order of its text. */
void refuse_other_meanings(const Unit *unit, Nodes nodes);

#endif

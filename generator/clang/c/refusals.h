/* Refuses C that compiles as C++ with another meaning, where no cast can help: names that the two
 * languages look up differently, empty structs, `auto`, and pointers into compound literals. */
#ifndef KGEN_C_REFUSALS_H
#define KGEN_C_REFUSALS_H

#include "clang/unit.h"

/* `nodes` is the user's code, in the order of its text. */
void refuse_other_meanings(const Unit *unit, Nodes nodes);

#endif

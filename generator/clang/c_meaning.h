/* What a .c file holds that libclang takes as C++, but that the compilers refuse there. */
#ifndef KGEN_C_MEANING_H
#define KGEN_C_MEANING_H

#include "model.h"
#include "clang/unit.h"

void check_c_meaning(const Unit *unit);
/* The edits without which C++ would refuse `register`, or hide a constant from other files. */
void keep_c_meaning(const Unit *unit, Module *module);

#endif

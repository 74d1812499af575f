/* Refuses C syntax that libclang accepts in C++ but g++ and nvcc do not, such as nested
 * designators. It also adds the edits for `register` and for global constants. */
#ifndef KGEN_C_SYNTAX_H
#define KGEN_C_SYNTAX_H

#include "model.h"
#include "clang/unit.h"

typedef LIST(CXSourceLocation) SourceLocations;

void check_c_syntax(const Unit *unit);
/* Where check_c_syntax() has errors. */
SourceLocations find_c_only_syntax(const Unit *unit);
/* The edits without which C++ would refuse `register`, or hide a constant from other files. */
void adapt_c_syntax(const Unit *unit, Module *module);

#endif

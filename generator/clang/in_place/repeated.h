/* Finds the local declarations of a host function that a loop's kernel must repeat: the constants,
 * types and prototypes that the body names, and `using`. After `const int N = 4;`, the kernel
 * declares N again and does not take it as a parameter, so N still sizes arrays and unrolls
 * loops. */
#ifndef KGEN_IN_PLACE_REPEATED_H
#define KGEN_IN_PLACE_REPEATED_H

#include "clang/in_place/nests.h"

/* Sets nest->repeated, and reports a declaration that is needed and cannot be repeated. */
void find_repeated(const HostFunction *function, Nest *nest);
bool is_repeated(const Unit *unit, const Nest *nest, CXCursor declaration);
/* After the captures: reports a name that would mean two things in the loop's function. */
void check_repeated_names(const HostFunction *function, const Nest *nest);
/* Whether the variable is outside any function and class, and device code can use it as it is. */
bool is_global_constant(CXCursor variable);

#endif

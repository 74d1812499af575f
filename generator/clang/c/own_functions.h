/* Calls of a function of the user's that shares its name with one of CUDA's, such as max or rsqrt.
 *
 * Every backend adds those overloads to a .c or .cpp file, which does not expect them. With the
 * user's `double max(double, double)`, `max(n, 3)` would call the one for int. A cast of each
 * argument to its parameter's type leaves no choice. */
#ifndef KGEN_C_OWN_FUNCTIONS_H
#define KGEN_C_OWN_FUNCTIONS_H

#include "clang/c/edits.h"

/* The user's functions with such a name, unless the user has overloaded it too. */
Cursors find_own_functions(const Unit *unit);
/* Looks at this node only, not at its children. */
void find_argument_casts(Cursors functions, const Node *node, Conversions *found);

#endif

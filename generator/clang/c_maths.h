/* Calls of <math.h> and of abs for which C++ would choose an overload that C does not have.
 *
 * `cos(x)` of a float becomes `kgen_c_cos(x)`, which <kgen/c_maths.h> defines. Where INPUT does not
 * spell the name, as in a header, a macro `cos` does the same for the whole of INPUT. */
#ifndef KGEN_CLANG_C_MATHS_H
#define KGEN_CLANG_C_MATHS_H

#include "clang/c_edits.h"

/* Of this node alone. `is_generic` says whether <tgmath.h> is included. */
void find_maths_conversion(const Unit *unit, const Node *node, bool is_generic, Conversions *found);
/* Unless it would rewrite something of the user's own. */
void define_maths_macro(Unit *unit, Nodes nodes, const char *name);
/* Asks for the functions that the conversions name, and for a macro where one is not written. */
void define_maths(Unit *unit, Conversions conversions, Nodes nodes, bool is_generic);

#endif

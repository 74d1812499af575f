/* Finds calls of <math.h> and of abs for which C++ would choose an overload that C does not have.
 * For example, C computes `cos(x)` of a float in double.
 *
 * That call becomes `kgen_c_cos(x)`, which <kgen/c_maths.h> defines. Where the name cannot be
 * edited, a macro `cos` does the same for the whole of INPUT. */
#ifndef KGEN_CLANG_C_MATHS_H
#define KGEN_CLANG_C_MATHS_H

#include "clang/c/edits.h"

/* The user's first #include of <tgmath.h>, after which calls follow their arguments; or NULL. */
const Include *find_tgmath(const Unit *unit);
/* Looks at this node only, not at its children. */
void find_maths_conversion(const Unit *unit, const Node *node, const Include *tgmath,
                           Conversions *found);
/* Defines that macro, unless it would also rewrite something of the user's own. */
void define_maths_macro(Unit *unit, Nodes nodes, const char *name);
/* For an ambiguous call that the tree does not show: defines the macro, or else renames the
 * function. */
void resolve_hidden_call(Unit *unit, Nodes nodes, const char *name);
/* Asks for the functions that the conversions name, and for a macro where one is not written. */
void define_maths(Unit *unit, Conversions conversions, Nodes nodes);

#endif

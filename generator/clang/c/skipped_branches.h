/* Checks whether a skipped #if branch might need C's conversions. kgen writes those only for the
 * branches that libclang took. If the compiler takes another, they may be missing there, or be made
 * for other types. The words of the group decide; if there is a risk, the generated source stops
 * with an #error in that case. */
#ifndef KGEN_C_SKIPPED_BRANCHES_H
#define KGEN_C_SKIPPED_BRANCHES_H

#include "clang/macros/reach.h"

/* Remembers the name, if the cursor declares something of an enum's type, or a bit-field. */
void note_c_typed_name(Unit *unit, CXCursor cursor);
/* Why the kernel that reaches the group may be wrong with another branch; NULL if any will do. */
const char *c_obstacle(const Reach *reach, const Group *group);

#endif

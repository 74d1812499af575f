/* C's conversions are written for the branches that libclang took. If the compiler takes another,
 * they may be missing there, or be made for other types. This judges by the words of an #if group
 * whether that can be, in which case the generated source stops with an #error. */
#ifndef KGEN_C_UNREAD_H
#define KGEN_C_UNREAD_H

#include "clang/macros/reach.h"

/* Remembers the name, if the cursor declares something of an enum's type, or a bit-field. */
void note_c_typed_name(Unit *unit, CXCursor cursor);
/* Why no other branch of the group will do for the kernel that reaches it; NULL if any will. */
const char *c_obstacle(const Reach *reach, const Group *group);

#endif

/* What libclang reads before INPUT. Most of a parse is spent there, so kgen starts with the least
 * that can serve, and moves on to a fuller prelude when INPUT does not compile. */
#ifndef KGEN_PRELUDES_H
#define KGEN_PRELUDES_H

#include "clang/unit.h"

Prelude first_prelude(const Unit *unit);
/* The unit's own if there is none. */
Prelude fuller_prelude(const Unit *unit);
/* Whether INPUT may mean something else with the installed toolkit, though it compiles without. */
bool prefers_toolkit(const Unit *unit);
const char *prelude_text(const Unit *unit);

#endif

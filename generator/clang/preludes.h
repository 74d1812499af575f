/* What libclang reads before INPUT. Most of a parse is spent there, so kgen starts with the least
 * that can serve, and moves on to a fuller prelude when INPUT does not compile. */
#ifndef KGEN_PRELUDES_H
#define KGEN_PRELUDES_H

#include "clang/compiler_errors.h"

Prelude first_prelude(const Unit *unit);
/* The unit's own if there is none. */
Prelude fuller_prelude(const Unit *unit);
/* Whether INPUT may mean something else with the installed toolkit, though it compiles without. */
bool prefers_toolkit(const Unit *unit);
/* Whether a fuller prelude may show more of `kernel_code`, though no error is the user's. */
bool may_hide_code(const Unit *unit, CompilerErrors errors, Cursors kernel_code);
/* Whether the flag at `index` is a -D or -U of a macro that says which compiler this is. The
 * prelude's headers need the truth, so such a flag takes effect only after them. */
bool renames_compiler(Strings flags, size_t index);
const char *prelude_text(const Unit *unit);

#endif

/* Chooses and writes the prelude: the declarations that libclang reads before INPUT. Most of a
 * parse is spent there. So kgen starts with the smallest prelude that may work, and tries a fuller
 * one if INPUT does not compile. clang/unit.h lists them. */
#ifndef KGEN_PRELUDES_H
#define KGEN_PRELUDES_H

#include "clang/compiler_errors.h"

Prelude first_prelude(const Unit *unit);
/* The next prelude to try; the unit's present one if that is the fullest. */
Prelude fuller_prelude(const Unit *unit);
/* Whether INPUT may mean something else with the installed toolkit, though it compiles without. */
bool prefers_toolkit(const Unit *unit);
/* Whether a fuller prelude may show more of `kernel_code`, though no error is the user's. */
bool may_hide_code(const Unit *unit, CompilerErrors errors, Cursors kernel_code);
/* Whether the flag at `index` is a -D or -U of a macro that says which compiler this is. The
 * prelude's headers need the real values, so such a flag takes effect only after them. */
bool renames_compiler(Strings flags, size_t index);
const char *prelude_text(const Unit *unit);

#endif

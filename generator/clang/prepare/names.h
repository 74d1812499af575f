/* Renames the identifiers of a C input that are keywords of C++, or that a backend's headers
 * declare. `new` becomes `new_`, and so does a variable `gamma`, which is a function in <math.h>.
 * Only the device's copy changes. */
#ifndef KGEN_PREPARE_NAMES_H
#define KGEN_PREPARE_NAMES_H

#include "clang/prepare/items.h"

/* Fills in `renamed`, and makes the splices. A name that the linker sees can change only if the
 * host's copy keeps it, so `is_split` says whether there is one. Returns the old name of each. */
Map rename_taken_names(const Items *items, bool is_split);
/* Whether an item that kernels reach defines such a name for the linker. */
bool defines_taken_name(const Items *items);
/* Whether this declaration's name would be renamed. */
bool is_taken_name(const Unit *unit, CXCursor cursor);
/* The text with the new names. */
const char *renamed_text(const UserFiles *files, const char *text);

#endif

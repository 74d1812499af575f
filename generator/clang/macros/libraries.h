/* Finds the headers that come from the user's own -isystem folders, as those of CMake's imported
 * targets do.
 *
 * libclang treats them as system headers, like the standard library's and the toolkit's. kgen
 * trusts those to mean the same to every compiler, but must check the #if conditions in these. */
#ifndef KGEN_MACROS_LIBRARIES_H
#define KGEN_MACROS_LIBRARIES_H

#include "clang/unit.h"

/* Returns their Includes, by path. */
Map find_users_libraries(const Unit *unit);

#endif

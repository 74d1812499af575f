/* The headers that come from the user's own -isystem folders, as CMake's imported targets do.
 *
 * libclang counts them as a library's, like the standard library's and the toolkit's. But kgen
 * knows that those mean the same to every compiler, and it knows nothing of these. */
#ifndef KGEN_MACROS_LIBRARIES_H
#define KGEN_MACROS_LIBRARIES_H

#include "clang/unit.h"

/* Their Includes, by path. */
Map find_users_libraries(const Unit *unit);

#endif

/* The many spellings of a compiler's flags, reduced to those that gcc and clang share. For example,
 * nvcc's `-Xcompiler=-DA,-O2 --define-macro B,C` becomes `-DA -O2 -D B -D C`. */
#ifndef KGEN_COMPILER_FLAGS_H
#define KGEN_COMPILER_FLAGS_H

#include "backends.h"
#include "support/arena.h"

/* Flags for other tools, such as the linker, are left out. */
Strings plain_compiler_flags(Strings flags, const Backend *backend);

#endif

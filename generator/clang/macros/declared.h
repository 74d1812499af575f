/* Adds to the RawSources where each name is declared, and which macros come from outside the user's
 * files. libclang knows that for the text that it read. A skipped branch has only tokens, so there
 * any name that could be a function's or a class's counts. */
#ifndef KGEN_MACROS_DECLARED_H
#define KGEN_MACROS_DECLARED_H

#include "clang/macros/raw_sources.h"

void add_declarations(RawSources *sources);

#endif

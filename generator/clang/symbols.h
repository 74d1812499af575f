/* Reads `#pragma kgen symbol`: in INPUT, and before an `extern` declaration in a user's header. */
#ifndef KGEN_SYMBOLS_H
#define KGEN_SYMBOLS_H

#include "clang/reading.h"

/* Before any kernel is lowered, since a kernel may come before the pragma. */
void read_symbols(ModuleReader *reader, PragmaSites sites);
/* Those that the pragma marks, in INPUT or in a header. */
Cursors marked_variables(const Unit *unit, PragmaSites sites);

#endif

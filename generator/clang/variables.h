/* Prepares INPUT's variables with static storage for the generated source. A constant table that a
 * kernel indexes gets a mark, which gives it a copy on the device. `extern __shared__` arrays are
 * listed, so that the cpu backend can define them. */
#ifndef KGEN_VARIABLES_H
#define KGEN_VARIABLES_H

#include "clang/reading.h"

/* Gives the constant tables that kernels read a copy on the device. */
void mark_tables(ModuleReader *reader);
/* Keeps compilers from calling a constant unused when only a clause names it. */
void keep_clause_constants(ModuleReader *reader, PragmaSites sites);
void find_extern_shared(ModuleReader *reader);

#endif

/* Refuses a header's function or table that needs a device mark where kgen cannot add one: in a
 * header from -include or -isystem, or inside some macros. The error says what to write there. */
#ifndef KGEN_FIXED_HEADERS_H
#define KGEN_FIXED_HEADERS_H

#include "clang/functions.h"

/* Call it after the editable headers have got their marks. */
void refuse_unmarked_helpers(const FunctionTable *table);
/* False, with no error, if the table may work without a mark. */
bool refuse_unmarked_table(Unit *unit, const TableUse *use);

#endif

/* Says what a header needs where kgen cannot add the device mark itself: in one from -include or
 * -isystem, or inside some macros. */
#ifndef KGEN_FIXED_HEADERS_H
#define KGEN_FIXED_HEADERS_H

#include "clang/functions.h"

/* Call it once the headers that can take marks have them. */
void refuse_unmarked_helpers(const FunctionTable *table);
/* False if the table may do without a mark. */
bool refuse_unmarked_table(Unit *unit, const TableUse *use);

#endif

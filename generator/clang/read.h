/* From INPUT to kernels and their IR. This folder is the only code that sees libclang. */
#ifndef KGEN_READ_H
#define KGEN_READ_H

#include "model.h"
#include "options.h"

/* Sets the `widths` of the functions' tested values. The edits that follow from them need libclang,
 * so this one analysis runs after each parse. */
typedef void WidthFinder(Functions functions);

/* Reports every fault that it finds, and still fills in the kernels that have none, so that the
 * later checks can report theirs in the same run. */
void read_input(const Options *options, WidthFinder *find_widths, Module *module);

#endif

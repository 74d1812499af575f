/* Lists the declarations of the functions that kernels reach, so that each can get a device mark.
 *
 * All declarations, instances and specialisations of a function form a Family, and need the same
 * mark. This file adds the marks in its copies of the user's headers. rewrite/marks.c adds those in
 * INPUT. */
#ifndef KGEN_DECLARATIONS_H
#define KGEN_DECLARATIONS_H

#include "model.h"
#include "clang/functions.h"

void list_declarations(const FunctionTable *table, Program *program);

#endif

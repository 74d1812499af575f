/* Where the functions that kernels reach are declared, for rewrite/marks.c to mark them. */
#ifndef KGEN_DECLARATIONS_H
#define KGEN_DECLARATIONS_H

#include "model.h"
#include "clang/functions.h"

void list_declarations(const FunctionTable *table, Program *program);

#endif

/* Where the functions that kernels reach are declared. Those in headers get their device marks
 * here, in the headers' copies; rewrite/marks.c marks the rest. */
#ifndef KGEN_DECLARATIONS_H
#define KGEN_DECLARATIONS_H

#include "model.h"
#include "clang/functions.h"

void list_declarations(const FunctionTable *table, Program *program);

#endif

/* Lowers one whole function: its parameters, a constructor's initialisers, and its body. */
#ifndef KGEN_LOWER_FUNCTION_H
#define KGEN_LOWER_FUNCTION_H

#include "clang/lower/context.h"

void lower_function(FunctionTable *table, Definition *definition);

#endif

/* Lowers one whole function: its parameters, a constructor's initialisers, and its body. An
 * implicit function gets its body from implicit_calls.h, and a primitive from models.h. */
#ifndef KGEN_LOWER_FUNCTION_H
#define KGEN_LOWER_FUNCTION_H

#include "clang/lower/context.h"

void lower_function(FunctionTable *table, Definition *definition);

#endif

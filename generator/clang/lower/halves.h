/* Describes what the functions of the 16-bit floating-point classes compute.
 *
 * `__half` and the bfloat16 types are classes, whose operators are assembly or work on bits. To
 * tell `*sum += x` from `*sum *= x`, each of their common functions gets an equivalent that uses
 * C's operators on floats. Only the rounding differs. */
#ifndef KGEN_LOWER_HALVES_H
#define KGEN_LOWER_HALVES_H

#include "clang/functions.h"

bool is_half_class(CXType type);
/* NULL for any other function. Its parameters must have been made. */
Function *float_equivalent_of(const Definition *definition);

#endif

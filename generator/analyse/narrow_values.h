/* Finds the tested values (see TestedValue in ir/ir.h) that may have been computed from an integer
 * of 8 or 16 bits. ptxas can compile such tests wrongly; clang/narrow_clamps.h has the workaround.
 *
 * Each variable, and each function's result, is a vertex of a graph. An assignment, an argument or
 * a return makes edges from all that it reads, whatever the order of the statements. Narrow data
 * enters at loads, parameters and conversions, and spreads along the edges. In
 *
 *     int level = min(bytes[i], 2);  act(level);
 *
 * it reaches `level`, and then the parameter of `act`. A loop's counter stays clear of it. */
#ifndef KGEN_NARROW_VALUES_H
#define KGEN_NARROW_VALUES_H

#include "ir/ir.h"

/* Sets the `widths` of the functions' tested values. */
void find_narrow_values(Functions functions);

#endif

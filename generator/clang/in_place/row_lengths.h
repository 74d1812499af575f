/* Passes the row lengths of a variable-length array, such as m in `double a[n][m]`, to a loop's
 * kernel. The array's type keeps its lengths even if m changes later, so the launch computes them
 * with sizeof. */
#ifndef KGEN_IN_PLACE_ROW_LENGTHS_H
#define KGEN_IN_PLACE_ROW_LENGTHS_H

#include "clang/in_place/nests.h"

/* Sets capture->lengths. Arrays whose rows are sure to be alike share a parameter. */
void pass_row_lengths(const HostFunction *function, Nest *nest, Capture *capture);

#endif

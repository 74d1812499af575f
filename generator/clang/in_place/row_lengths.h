/* Passes the lengths of an array's rows to a loop's kernel. They are those of its type, which do
 * not follow later changes to the variables that gave them, so the launch takes them with sizeof.
 */
#ifndef KGEN_IN_PLACE_ROW_LENGTHS_H
#define KGEN_IN_PLACE_ROW_LENGTHS_H

#include "clang/in_place/nests.h"

/* Sets capture->lengths. Arrays whose rows are sure to be alike share a parameter. */
void pass_row_lengths(const HostFunction *function, Nest *nest, Capture *capture);

#endif

/* Tells a scratch array that is declared before a loop, such as `double stencil[4]`, from one that
 * its iterations share. The difference is whether the subscripts of its stores vary with the
 * counters. */
#ifndef KGEN_IN_PLACE_OUTER_ARRAYS_H
#define KGEN_IN_PLACE_OUTER_ARRAYS_H

#include "clang/in_place/nests.h"

/* Whether only loops use it, each as a temporary. The IR shows whether that holds. */
bool is_scratch_array(const HostFunction *function, CXCursor array);
/* The body's first store to the array, if all iterations store to the same elements; otherwise
 * NULL. */
const Node *store_to_same_elements(const HostFunction *function, const Nest *nest, CXCursor array);

#endif

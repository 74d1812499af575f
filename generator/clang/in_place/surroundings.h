/* Refuses a loop whose body would mean something else in a function of its own. For example, it may
 * be in a template or a lambda, use `this` or __func__, or follow `#pragma omp for`. */
#ifndef KGEN_IN_PLACE_SURROUNDINGS_H
#define KGEN_IN_PLACE_SURROUNDINGS_H

#include "clang/in_place/nests.h"

/* Checks the place of the function's next loop. `root` is its `for`, or NULL if the tree lacks
 * it. */
bool check_place(const HostFunction *function, const PragmaSite *site, const Node *root);
/* Checks all the function's nests. */
void check_surroundings(const HostFunction *function);
/* The offset of the first pragma that is about the nest, such as `omp parallel for`, or its own. */
size_t first_pragma_of(const Source *source, const Nest *nest);

#endif

/* Analyses the subscript of a reduction along axes, such as the `i * n + j` of `reduce(+: c[i * n +
 * j])`. It gives the subscript as a polynomial, and the results as an array that a launch can check
 * like any other. */
#ifndef KGEN_ANALYSE_SUBSCRIPTS_H
#define KGEN_ANALYSE_SUBSCRIPTS_H

#include "model.h"

/* Fills in each Subscript. It comes before the kernel's own accesses. */
void find_subscripts(Kernel *kernel);
/* For footprints: the kernel, with those results as its last arrays. */
const Kernel *with_result_arrays(const Kernel *kernel);

#endif

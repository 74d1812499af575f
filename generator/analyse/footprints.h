/* An array's footprint is the bytes that a launch can reach in it. This groups the array's accesses
 * into the extents from which a launch computes that, and the streams from which it counts the
 * bytes moved. ir/accesses.h has an example. */
#ifndef KGEN_FOOTPRINTS_H
#define KGEN_FOOTPRINTS_H

#include "ir/accesses.h"

/* Sets the array's extents, streams and `has_bounds`, and each access's pattern and
 * `has_bounds`. */
void find_footprint(Symbols *symbols, Array *array);

#endif

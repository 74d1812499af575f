/* From an array's accesses to what a launch evaluates: the extents that bound the bytes that it
 * touches, and the streams that count them. */
#ifndef KGEN_FOOTPRINTS_H
#define KGEN_FOOTPRINTS_H

#include "ir/accesses.h"

/* Sets the array's extents, streams and `has_bounds`, and each access's pattern and `has_bounds`.
 */
void find_footprint(Symbols *symbols, Array *array);

#endif

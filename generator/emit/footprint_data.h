/* A kernel's table of arrays, and the host function that finds their footprints at a launch: the
 * bytes that its calls can reach in each array, and how many they move. The runtime uses those to
 * test for overlap, to check bounds and to profile. */
#ifndef KGEN_FOOTPRINT_DATA_H
#define KGEN_FOOTPRINT_DATA_H

#include "model.h"
#include "support/template.h"

/* Also adds the host function that gives the length of the kernel's lane loops. */
void add_footprint_data(json_t *data, const Kernel *kernel);

#endif

/* Finds what would go wrong if the host's and the device's source each had a copy of it: a
 * function's static variable, an address that device code compares, or a definition in a header
 * that kgen cannot edit. An input with any of these is not split. */
#ifndef KGEN_PREPARE_DUPLICATES_H
#define KGEN_PREPARE_DUPLICATES_H

#include "clang/prepare/partition.h"

/* No text if there is none. */
Reason first_unsafe_duplicate(const Items *items, HostFunctions functions);

#endif

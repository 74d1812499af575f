/* Finds what a program would notice if both of its parts had a copy: a function's static variable,
 * an address that device code compares, or a definition in a header that kgen cannot edit. */
#ifndef KGEN_PREPARE_TWINS_H
#define KGEN_PREPARE_TWINS_H

#include "clang/prepare/partition.h"

/* No text if there is none. */
Reason first_unsafe_duplicate(const Items *items, HostFunctions functions);

#endif

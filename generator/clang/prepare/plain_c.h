/* Decides whether the host code of a `.c` input can be split off for a C compiler. It cannot if
 * that code uses C++, a vendor's keywords, or a condition on a macro such as __CUDACC__. The whole
 * input is then compiled as C++. */
#ifndef KGEN_PREPARE_PLAIN_C_H
#define KGEN_PREPARE_PLAIN_C_H

#include "clang/prepare/partition.h"

/* The first error of the parse, outside the device's own code; no text if there is none. */
Reason first_error_on_host(const Items *items, HostFunctions functions);
/* What else keeps the host code from a C compiler; no text if nothing does. */
Reason obstacle_to_split(const Items *items, HostFunctions functions);

#endif

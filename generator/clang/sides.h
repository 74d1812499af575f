/* Works out which side can run each function that kernels reach: the host, the device, or both.
 * That decides its mark. A function that uses threadIdx is for the device only, and so are its
 * callers; one that throws is for the host only. */
#ifndef KGEN_SIDES_H
#define KGEN_SIDES_H

#include "clang/functions.h"

/* Spreads is_device_only and is_host_only to callers, and is_live and is_compiled to callees. */
void find_function_sides(const FunctionTable *table);
/* Whether a header defines it without a mark, and a mark would let the device run it. */
bool needs_mark(const Definition *definition);

#endif

/* Refuses the uses of a symbol that would give the host and a GPU different values.
 *
 * A plain symbol (symbols.h) is copied to the device only by kgen's launchers, so code that is
 * launched by hand or by a library must not read it. A __device__ or __constant__ symbol lives on
 * the device, so host code must not assign to it. */
#ifndef KGEN_SYMBOL_CHECKS_H
#define KGEN_SYMBOL_CHECKS_H

#include "clang/reading.h"

/* Call it after the kernels are lowered. */
void check_symbol_uses(const ModuleReader *reader);

#endif

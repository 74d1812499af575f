/* Finds a __global__ function of the user's in the compiler's log.
 *
 * The compiler's mangled name may differ from libclang's, in its linkage, an unnamed namespace or
 * a vendor's type. So of the kernels that have the function's identifier, the closest is taken. */
#ifndef KGEN_REPORT_SYMBOLS_H
#define KGEN_REPORT_SYMBOLS_H

#include "model.h"
#include "report/compiler_log.h"

const char *compiled_symbol(const GlobalFunction *global, Usages usages);

#endif

/* Checks a loop under `#pragma kgen for` for pointers that alias its variables. */
#ifndef KGEN_CORE_ALIASES_H
#define KGEN_CORE_ALIASES_H

#include "error.h"

#include <kgen/abi.h>

#pragma GCC visibility push(hidden)

/* `ranges` must not be empty. `values` are as for kgen_run_loop. */
kgen_status kgen_check_aliases(const kgen_loop *loop, const kgen_range *ranges,
                               const volatile void *const *values);

#pragma GCC visibility pop

#endif

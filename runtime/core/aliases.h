/* A loop's kernel gets copies of its variables, and its bounds are evaluated once. So it would not
 * notice a store to one of those by another name, as the serial loop does. */
#ifndef KGEN_CORE_ALIASES_H
#define KGEN_CORE_ALIASES_H

#include "error.h"

#include <kgen/abi.h>

#pragma GCC visibility push(hidden)

/* Refuses such a launch. No range is empty. */
kgen_status kgen_check_aliases(const kgen_loop *loop, const kgen_range *ranges,
                               const volatile void *const *values);

#pragma GCC visibility pop

#endif

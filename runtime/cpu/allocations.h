/* Whether a copy or a memset stays inside its memory. */
#ifndef KGEN_CPU_ALLOCATIONS_H
#define KGEN_CPU_ALLOCATIONS_H

#include <kgen.h>

#pragma GCC visibility push(hidden)

/* Refuses bytes that leave an allocation or lie in a freed one. `name` is the parameter's. */
kgen_status kgen_check_bytes(const char *name, const void *pointer, size_t bytes,
                             bool may_be_ordinary);

#pragma GCC visibility pop

#endif

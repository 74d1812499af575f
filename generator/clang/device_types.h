/* Finds types that a GPU does not share with the host. A long double has 16 bytes on the host and
 * is a double on a GPU, so whatever holds one has another size there, and other offsets. */
#ifndef KGEN_DEVICE_TYPES_H
#define KGEN_DEVICE_TYPES_H

#include "clang/unit.h"

/* NULL if an object of the type holds no long double; pointers are not followed. Otherwise a
 * description, such as "long double (the member 'sum' of 'Cell')". */
const char *long_double_in(Unit *unit, CXType type);
/* The same for the members before a field, which would change its offset. */
const char *long_double_before(Unit *unit, CXCursor field);

#endif

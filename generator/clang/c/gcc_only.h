/* Refuses C that gcc gives a special meaning, which a backend's compiler would ignore with no
 * error: the attribute `scalar_storage_order`, and flags such as -funsigned-bitfields. */
#ifndef KGEN_C_GCC_ONLY_H
#define KGEN_C_GCC_ONLY_H

#include "clang/unit.h"

/* Refuses a big-endian `scalar_storage_order` on a struct that the code uses. */
void check_storage_order(const Unit *unit, Nodes nodes);
/* Refuses code whose meaning depends on a flag of the host's that the backend does not get. */
void check_lost_flags(const Unit *unit, Nodes nodes);

#endif

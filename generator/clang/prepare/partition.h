/* Decides which items (items.h) of a C input go to the device's source, and which to the host's.
 * Some go to both.
 *
 * The device gets the kernels, the symbols and the loops' bodies, and all that they name, directly
 * or not. The host gets every other item, and all that those name. */
#ifndef KGEN_PREPARE_PARTITION_H
#define KGEN_PREPARE_PARTITION_H

#include "clang/in_place/host_functions.h"
#include "clang/prepare/items.h"

/* `sites` are the pragmas of declarations, not those of loops. */
void partition_items(const Items *items, PragmaSites sites, HostFunctions functions);
/* Whether the item defines a variable that kernels reach and that may change. It lives on the host,
 * so the device's copy of the item only declares it. */
bool shares_variable(const Item *item);
/* The body of a function that the device's object has for both sides, so that the host's copy needs
 * only its prototype; otherwise an empty span. */
Span body_left_to_device(const Items *items, const Item *item);
/* The parts of an item that its host's copy lacks. */
Spans holes_on_host(const Items *items, const Item *item, HostFunctions functions);

#endif

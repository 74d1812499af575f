/* Decides which items of a C input are the device's, and which the host's. Some are both.
 *
 * The device gets what the pragmas and the loops' bodies lead to. The host gets all else, and what
 * that leads to. */
#ifndef KGEN_PREPARE_PARTITION_H
#define KGEN_PREPARE_PARTITION_H

#include "clang/in_place/host_functions.h"
#include "clang/prepare/items.h"

/* `marked` are the pragmas that stand before declarations. */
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

/* Writes the two sides of a C input: the host's source, and the splices that leave the device's
 * copy with only its own items.
 *
 * A variable that both use is defined by the host's. If it is static, the device's copy reaches it
 * by an alias that is hidden from other libraries. */
#ifndef KGEN_PREPARE_SPLIT_H
#define KGEN_PREPARE_SPLIT_H

#include "clang/prepare/partition.h"

/* Whether the host's side would hold anything. */
bool has_host_code(const Items *items);
void splice_device_side(const Items *items);
const char *host_source(const Items *items, HostFunctions functions);

#endif

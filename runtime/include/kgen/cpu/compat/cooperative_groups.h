/* Stands in for CUDA's header on the cpu backend. */
#ifndef KGEN_COMPAT_COOPERATIVE_GROUPS_H
#define KGEN_COMPAT_COOPERATIVE_GROUPS_H

#include <kgen/device/groups.h>

#endif

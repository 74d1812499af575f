/* Stands in for CUDA's header on the cpu backend. */
#ifndef KGEN_COMPAT_COOPERATIVE_GROUPS_REDUCE_H
#define KGEN_COMPAT_COOPERATIVE_GROUPS_REDUCE_H

#include <kgen/device/groups.h>

#include <kgen/device/group_reduce.h>

#endif

/* Stands in for HIP's header on the cpu backend. */
#ifndef KGEN_COMPAT_HIP_HIP_COOPERATIVE_GROUPS_H
#define KGEN_COMPAT_HIP_HIP_COOPERATIVE_GROUPS_H

#include <kgen/cpu/compat/cooperative_groups.h>

#endif

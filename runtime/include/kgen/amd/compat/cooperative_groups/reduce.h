/* Stands in for CUDA's header on AMD. */
#ifndef KGEN_AMD_COMPAT_COOPERATIVE_GROUPS_REDUCE_H
#define KGEN_AMD_COMPAT_COOPERATIVE_GROUPS_REDUCE_H

#include <kgen/amd/compat/cooperative_groups.h>

#if defined(__HIP__)
#include <kgen/device/group_reduce.h>
#endif

#endif

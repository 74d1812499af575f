/* Stands in for CUDA's header on AMD.
 *
 * HIP's own groups lack votes, reductions or tiles of tiles, depending on the version, so these are
 * kgen's. Both use one namespace: whichever header comes first serves for the other. */
#ifndef KGEN_AMD_COMPAT_COOPERATIVE_GROUPS_H
#define KGEN_AMD_COMPAT_COOPERATIVE_GROUPS_H

#if defined(__HIP__) && !defined(HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H)
#define HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H
#include <kgen/device/groups.h>
#endif

#endif

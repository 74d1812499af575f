/* Includes HIP's runtime header, with HIP's own `_sync` functions under other names.
 *
 * Those reject the mask 0xffffffff, and whether they exist depends on macros that an input can
 * only define after this header. <kgen/amd/sync.h> takes their place on every version. */
#ifndef KGEN_AMD_RUNTIME_H
#define KGEN_AMD_RUNTIME_H

#include <hip/hip_version.h>

#if HIP_VERSION_MAJOR >= 7 ? !defined(HIP_DISABLE_WARP_SYNC_BUILTINS)                              \
                           : HIP_VERSION >= 60200000 && defined(HIP_ENABLE_WARP_SYNC_BUILTINS)
#define KGEN_HIP_HAS_SYNC 1
#define __activemask __hip_own_activemask
#define __syncwarp __hip_own_syncwarp
#define __ballot_sync __hip_own_ballot_sync
#define __any_sync __hip_own_any_sync
#define __all_sync __hip_own_all_sync
#define __shfl_sync __hip_own_shfl_sync
#define __shfl_up_sync __hip_own_shfl_up_sync
#define __shfl_down_sync __hip_own_shfl_down_sync
#define __shfl_xor_sync __hip_own_shfl_xor_sync
#define __match_any __hip_own_match_any
#define __match_all __hip_own_match_all
#define __match_any_sync __hip_own_match_any_sync
#define __match_all_sync __hip_own_match_all_sync
#define __reduce_add_sync __hip_own_reduce_add_sync
#define __reduce_min_sync __hip_own_reduce_min_sync
#define __reduce_max_sync __hip_own_reduce_max_sync
#define __reduce_and_sync __hip_own_reduce_and_sync
#define __reduce_or_sync __hip_own_reduce_or_sync
#define __reduce_xor_sync __hip_own_reduce_xor_sync
#endif

#include <hip/hip_runtime.h>

#if defined(KGEN_HIP_HAS_SYNC)
#undef __activemask
#undef __syncwarp
#undef __ballot_sync
#undef __any_sync
#undef __all_sync
#undef __shfl_sync
#undef __shfl_up_sync
#undef __shfl_down_sync
#undef __shfl_xor_sync
#undef __match_any
#undef __match_all
#undef __match_any_sync
#undef __match_all_sync
#undef __reduce_add_sync
#undef __reduce_min_sync
#undef __reduce_max_sync
#undef __reduce_and_sync
#undef __reduce_or_sync
#undef __reduce_xor_sync
#endif

/* Makes a function an overload that clang prefers to HIP's own with the same parameters. */
#define KGEN_PREFERRED __attribute__((__enable_if__(true, "")))

#endif

/* Which compiler is reading a generated source, and for which architecture.
 *
 * The source says what it was generated for (KGEN_CUDA, KGEN_HIP or KGEN_CPU). This header says
 * what it is being compiled for: KGEN_ON_NVIDIA, KGEN_ON_AMD or KGEN_ON_HOST. They differ for HIP
 * on NVIDIA, for GPU wrappers on the emulator (-DKGEN_EMULATE), and in the generator's own
 * toolkit-free parse (KGEN_PARSE), which reads the host's headers. */
#ifndef KGEN_TARGET_H
#define KGEN_TARGET_H

#include <kgen/architectures.h>

#if defined(KGEN_PARSE) || defined(KGEN_EMULATE)
#define KGEN_ON_HOST 1
#elif defined(__HIP__)
#define KGEN_ON_AMD 1
#elif defined(__CUDACC__)
#define KGEN_ON_NVIDIA 1
#elif defined(KGEN_CUDA) || defined(KGEN_HIP)
#error "this source was generated for a GPU: compile it with nvcc or hipcc, or use --backend=cpu"
#else
#define KGEN_ON_HOST 1
#endif

#if defined(KGEN_ON_HOST)
#define KGEN_TARGET KGEN_TARGET_CPU
#elif defined(KGEN_HIP) || defined(KGEN_ON_AMD)
#define KGEN_TARGET KGEN_TARGET_HIP
#else
#define KGEN_TARGET KGEN_TARGET_CUDA
#endif

/* KGEN_FORCED_WARP_SIZE is the emulator's width, and how the generator tries both widths. */
#if defined(KGEN_FORCED_WARP_SIZE)
#define KGEN_WARP_SIZE KGEN_FORCED_WARP_SIZE
#elif !defined(KGEN_ON_AMD)
#define KGEN_WARP_SIZE 32
#elif !defined(__HIP_DEVICE_COMPILE__)
#define KGEN_WARP_SIZE 64
#elif __clang_major__ < 19
#define KGEN_WARP_SIZE __AMDGCN_WAVEFRONT_SIZE
/* Later versions deprecate that macro, and then drop it. They have this built-in only where waves
 * are 32 wide, so it follows -mwavefrontsize64 too. */
#elif __has_builtin(__builtin_amdgcn_ballot_w32)
#define KGEN_WARP_SIZE 32
#elif __has_builtin(__builtin_amdgcn_ballot_w64)
#define KGEN_WARP_SIZE 64
#else
#error "kgen cannot tell this compiler's wave size: define KGEN_FORCED_WARP_SIZE as 32 or 64"
#endif

namespace kgen
{

static constexpr kgen_architecture find_architecture()
{
#if defined(KGEN_FORCED_ARCHITECTURE)
    kgen_architecture found = kgen_architectures[kgen_architecture_row(KGEN_FORCED_ARCHITECTURE)];
#elif defined(KGEN_ON_AMD) && defined(__amdgcn_processor__)
    kgen_architecture found = kgen_amd_architecture(__amdgcn_processor__);
#elif defined(KGEN_ON_AMD)
    kgen_architecture found = kgen_amd_architecture("");
#elif defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__)
    kgen_architecture found = kgen_nvidia_architecture(__CUDA_ARCH__ / 10);
#else
    /* The emulator and a host pass use the limits of sm_90, which are the largest. */
    kgen_architecture found = kgen_nvidia_architecture(90);
#endif
#if defined(KGEN_ON_AMD) && (defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__))
#if defined(__AMDGCN_CUMODE__) && __AMDGCN_CUMODE__
    found.simds = 2;
#endif
#endif
    found.warp_size = KGEN_WARP_SIZE;
    return found;
}

/* Scalars, because nvcc lets device code read no other constexpr variable. */
static constexpr int shared_bytes_limit = find_architecture().shared_kib * 1024;
static constexpr int bank_count = find_architecture().banks;

template <int Threads, int MinBlocks, int MinWarps>
static constexpr int second_bound = kgen_second_bound(find_architecture(), Threads, MinBlocks,
                                                      MinWarps);

} // namespace kgen

/* The parentheses keep the commas from HIP's __launch_bounds__ macro. */
#define KGEN_SECOND_BOUND(threads, min_blocks, min_warps_per_eu)                                   \
    (kgen::second_bound<threads, min_blocks, min_warps_per_eu>)

#endif

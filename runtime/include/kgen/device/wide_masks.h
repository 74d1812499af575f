/* Makes __popc and __ffs of a 64-bit value a compile error where a warp has 64 lanes.
 *
 * CUDA code often writes __popc(__ballot_sync(...)). With 64 lanes, that would silently count only
 * the lower 32. kgen cannot count all 64 bits instead, because other code may intend to drop the
 * upper half of a number. */
#ifndef KGEN_DEVICE_WIDE_MASKS_H
#define KGEN_DEVICE_WIDE_MASKS_H

#include <kgen/target.h>

/* HIP's pass for the host does not know the width. */
#if KGEN_WARP_SIZE == 64 && !defined(KGEN_PARSE) &&                                                \
    (!defined(KGEN_ON_AMD) || defined(__HIP_DEVICE_COMPILE__))

#define KGEN_REFUSE_WIDE(name, T)                                                                  \
    template <bool Refused = true> __device__ inline int(name)(T)                                  \
    {                                                                                              \
        static_assert(!Refused,                                                                    \
                      "a warp has 64 lanes here, and " #name " takes 32 bits: write " #name        \
                      "ll for a mask of lanes, or cast to unsigned");                              \
        return 0;                                                                                  \
    }
KGEN_REFUSE_WIDE(__popc, unsigned long)
KGEN_REFUSE_WIDE(__popc, unsigned long long)
KGEN_REFUSE_WIDE(__ffs, unsigned long)
KGEN_REFUSE_WIDE(__ffs, unsigned long long)
#undef KGEN_REFUSE_WIDE

#endif

#endif

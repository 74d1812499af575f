/* The limits of each GPU architecture, and the formula for the second argument of
 * __launch_bounds__.
 *
 * The generator and the runtime compile this header as C. Device code compiles it as constexpr C++,
 * once for each architecture, so one generated file has the right bounds for every architecture in
 * a fat binary. */
#ifndef KGEN_ARCHITECTURES_H
#define KGEN_ARCHITECTURES_H

#include <stdbool.h>

#ifdef __cplusplus
#define KGEN_PURE static constexpr
#define KGEN_TABLE static constexpr
#else
#define KGEN_PURE static inline
#define KGEN_TABLE static const
#endif

typedef struct kgen_architecture {
    const char *name;
    int sm; /* compute capability times ten; 0 on AMD */
    int warp_size;
    int simds;          /* that the warps of one block are spread over */
    int warps_per_simd; /* resident, at most */
    int blocks;         /* resident on those SIMDs, at most */
    int registers;      /* per lane of one SIMD */
    int register_granule;
    int shared_kib;       /* per block, after opting in */
    int shared_total_kib; /* for all resident blocks */
    int banks;
} kgen_architecture;

/* sm_75, gfx90a and gfx1030 stand in for architectures that the table lacks. Each holds the fewest
 * threads of its family, so bounds clamped to it fit everywhere. */
KGEN_TABLE kgen_architecture kgen_architectures[] = {
    /* clang-format off */
    {"sm_75",    75, 32, 4,  8, 16,  512,  8,  64,  64, 32},
    {"sm_70",    70, 32, 4, 16, 32,  512,  8,  96,  96, 32},
    {"sm_80",    80, 32, 4, 16, 32,  512,  8, 163, 164, 32},
    {"sm_86",    86, 32, 4, 12, 16,  512,  8,  99, 100, 32},
    {"sm_87",    87, 32, 4, 12, 16,  512,  8, 163, 164, 32},
    {"sm_88",    88, 32, 4, 12, 16,  512,  8,  99, 100, 32},
    {"sm_89",    89, 32, 4, 12, 24,  512,  8,  99, 100, 32},
    {"sm_90",    90, 32, 4, 16, 32,  512,  8, 227, 228, 32},
    {"sm_100",  100, 32, 4, 16, 32,  512,  8, 227, 228, 32},
    {"sm_101",  101, 32, 4, 12, 24,  512,  8, 227, 228, 32},
    {"sm_103",  103, 32, 4, 16, 32,  512,  8, 227, 228, 32},
    {"sm_110",  110, 32, 4, 12, 24,  512,  8, 227, 228, 32},
    {"sm_120",  120, 32, 4, 12, 24,  512,  8,  99, 100, 32},
    {"sm_121",  121, 32, 4, 12, 24,  512,  8,  99, 100, 32},
    {"gfx90a",    0, 64, 4,  8, 16,  512,  8,  64,  64, 32},
    {"gfx906",    0, 64, 4, 10, 16,  256,  4,  64,  64, 32},
    {"gfx908",    0, 64, 4, 10, 16,  256,  4,  64,  64, 32},
    {"gfx942",    0, 64, 4,  8, 16,  512,  8,  64,  64, 32},
    {"gfx950",    0, 64, 4,  8, 16,  512,  8, 160, 160, 64},
    {"gfx1030",   0, 32, 4, 16, 32, 1024, 16,  64, 128, 32},
    {"gfx1100",   0, 32, 4, 16, 32, 1536, 24,  64, 128, 32},
    {"gfx1101",   0, 32, 4, 16, 32, 1536, 24,  64, 128, 32},
    {"gfx1151",   0, 32, 4, 16, 32, 1536, 24,  64, 128, 32},
    {"gfx1200",   0, 32, 4, 16, 32, 1536, 24,  64, 128, 32},
    {"gfx1201",   0, 32, 4, 16, 32, 1536, 24,  64, 128, 32},
    /* clang-format on */
};

enum {
    KGEN_ARCHITECTURE_COUNT = sizeof kgen_architectures / sizeof kgen_architectures[0],
    KGEN_BLOCK_LIMIT = 1024, /* threads, on every architecture */
    KGEN_BLOCK_Z_LIMIT = 64
};

/* The row of `name`, or -1. Suffixes such as sm_90a and gfx90a:xnack- name the same row. */
KGEN_PURE int kgen_architecture_row(const char *name)
{
    for (int row = 0; row < KGEN_ARCHITECTURE_COUNT; row++) {
        const char *known = kgen_architectures[row].name;
        int at = 0;
        while (known[at] && known[at] == name[at])
            at++;
        if (!known[at] && (name[at] < '0' || name[at] > '9'))
            return row;
    }
    return -1;
}

KGEN_PURE kgen_architecture kgen_nvidia_architecture(int sm)
{
    for (int row = 0; row < KGEN_ARCHITECTURE_COUNT; row++)
        if (sm && kgen_architectures[row].sm == sm)
            return kgen_architectures[row];
    kgen_architecture stand_in = kgen_architectures[0];
    if (sm && sm < 70) /* these cannot opt in to more */
        stand_in.shared_kib = 48;
    return stand_in;
}

KGEN_PURE kgen_architecture kgen_amd_architecture(const char *name)
{
    const int row = kgen_architecture_row(name);
    if (row >= 0)
        return kgen_architectures[row];
    const bool is_rdna = name[0] && name[1] && name[2] && name[3] == '1'; /* gfx10 and later */
    return kgen_architectures[kgen_architecture_row(is_rdna ? "gfx1030" : "gfx90a")];
}

KGEN_PURE int kgen_lesser(int a, int b)
{
    return a < b ? a : b;
}

/* The second argument of __launch_bounds__, 0 for none: blocks per multiprocessor on NVIDIA,
 * waves per SIMD on AMD. Each vendor prefers the request that is in its own unit. */
KGEN_PURE int kgen_second_bound(kgen_architecture on, int threads, int min_blocks, int min_warps)
{
    const int warps = (threads + on.warp_size - 1) / on.warp_size;
    if (on.sm) {
        const int blocks = min_blocks ? min_blocks : min_warps * on.warp_size / threads;
        return kgen_lesser(blocks, kgen_lesser(on.blocks, on.simds * on.warps_per_simd / warps));
    }
    const int waves = min_warps ? min_warps : (min_blocks * warps + on.simds - 1) / on.simds;
    return kgen_lesser(waves, on.warps_per_simd);
}

#endif

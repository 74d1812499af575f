/* The rules are those of CUDA's occupancy calculator and of LLVM's AMDGPU backend. */
#include "report/occupancy.h"

#include <limits.h>

enum {
    NVIDIA_REGISTERS_PER_THREAD = 255,
    AMD_REGISTERS_PER_KIND = 256, /* vector or accumulator */
    ACCUMULATOR_ALIGNMENT = 4,
    GFX9_SCALARS_PER_SIMD = 800,
    GFX9_WARP_SIZE = 64
};

static int divide_up(int amount, int unit)
{
    return (amount + unit - 1) / unit;
}

static int round_up(int amount, int unit)
{
    return divide_up(amount, unit) * unit;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

/* From gfx90a, vector and accumulator registers share one file. */
static bool has_unified_registers(kgen_architecture on)
{
    return !on.sm && on.warp_size == GFX9_WARP_SIZE && on.registers > AMD_REGISTERS_PER_KIND;
}

int vector_registers(kgen_architecture on, const Usage *usage)
{
    if (usage->accumulator_registers && has_unified_registers(on))
        return round_up(usage->registers, ACCUMULATOR_ALIGNMENT) + usage->accumulator_registers;
    return greater(usage->registers, usage->accumulator_registers);
}

int register_cap(kgen_architecture on, int threads, int second_bound)
{
    const int warps = divide_up(threads, on.warp_size);
    const int per_simd = on.sm ? divide_up(warps * greater(second_bound, 1), on.simds)
                               : greater(second_bound, divide_up(warps, on.simds));
    const int addressable = on.sm                       ? NVIDIA_REGISTERS_PER_THREAD
                            : has_unified_registers(on) ? on.registers
                                                        : AMD_REGISTERS_PER_KIND;
    return kgen_lesser(addressable,
                       on.registers / per_simd / on.register_granule * on.register_granule);
}

static int blocks_by_registers(kgen_architecture on, int warps, const Usage *usage)
{
    const int registers = round_up(vector_registers(on, usage), on.register_granule);
    return registers ? on.registers / registers * on.simds / warps : INT_MAX;
}

static int blocks_by_scalars(kgen_architecture on, int warps, const Usage *usage)
{
    if (on.sm || on.warp_size != GFX9_WARP_SIZE || !usage->scalar_registers)
        return INT_MAX;
    return GFX9_SCALARS_PER_SIMD / usage->scalar_registers * on.simds / warps;
}

/* From sm_80, the driver reserves some shared memory for each block: the total, less the most that
 * a block may ask for. */
static int blocks_by_shared(kgen_architecture on, const Usage *usage)
{
    const int reserved = on.sm ? (on.shared_total_kib - on.shared_kib) * 1024 : 0;
    const int granule = on.sm >= 80 ? 128 : on.sm ? 256 : 512;
    if (usage->shared_bytes > on.shared_kib * 1024)
        return 0;
    const int bytes = round_up(usage->shared_bytes + reserved, granule);
    return bytes ? on.shared_total_kib * 1024 / bytes : INT_MAX;
}

/* From sm_90, a multiprocessor has two barriers for each block if it is a large one, else one. */
static int blocks_by_barriers(kgen_architecture on, const Usage *usage)
{
    if (on.sm < 90 || !usage->barriers)
        return INT_MAX;
    return on.blocks * (on.blocks >= 32 ? 2 : 1) / usage->barriers;
}

Occupancy occupancy_of(kgen_architecture on, int threads, const Usage *usage)
{
    const int warps = divide_up(threads, on.warp_size);
    const int most_warps = on.simds * on.warps_per_simd;
    const struct {
        const char *name;
        int blocks;
    } limits[] = {{"threads", most_warps / warps},
                  /* AMD's limit is on barriers, which a block of one wave does without. */
                  {"blocks", on.sm || warps > 1 ? on.blocks : INT_MAX},
                  {"registers", blocks_by_registers(on, warps, usage)},
                  {"scalar registers", blocks_by_scalars(on, warps, usage)},
                  {"shared memory", blocks_by_shared(on, usage)},
                  {"barriers", blocks_by_barriers(on, usage)}};
    Occupancy occupancy = {.blocks = INT_MAX};
    for (size_t n = 0; n < COUNT_OF(limits); n++)
        occupancy.blocks = kgen_lesser(occupancy.blocks, limits[n].blocks);
    /* When no more threads fit, saving on the rest would gain nothing. */
    const size_t named = limits[0].blocks == occupancy.blocks ? 1 : COUNT_OF(limits);
    for (size_t n = 0; n < named; n++)
        if (limits[n].blocks == occupancy.blocks)
            PUSH(occupancy.limits, limits[n].name);
    occupancy.share = (double)(occupancy.blocks * threads) / (most_warps * on.warp_size);
    return occupancy;
}

/* The report's occupancy against the calculator that comes with CUDA, which needs no GPU, for every
 * NVIDIA architecture of the table. NOLINTFILE: it needs the toolkit. */
#include "check.h"
#include "report/occupancy.h"

#include <cuda_occupancy.h>

enum { CASES = 20000, DEFAULT_SHARED = 48 << 10 };

static int blocks_by_cuda(kgen_architecture on, int threads, const Usage *usage)
{
    const cudaOccDeviceProp device = {.computeMajor = on.sm / 10,
                                      .computeMinor = on.sm % 10,
                                      .maxThreadsPerBlock = KGEN_BLOCK_LIMIT,
                                      .maxThreadsPerMultiprocessor = on.warps_per_simd * 128,
                                      .regsPerBlock = 65536,
                                      .regsPerMultiprocessor = 65536,
                                      .warpSize = 32,
                                      .sharedMemPerBlock = DEFAULT_SHARED,
                                      .sharedMemPerMultiprocessor = on.shared_total_kib * 1024,
                                      .numSms = 1,
                                      .sharedMemPerBlockOptin = on.shared_kib * 1024,
                                      .reservedSharedMemPerBlock = on.sm >= 80 ? 1024 : 0};
    const cudaOccFuncAttributes function = {.maxThreadsPerBlock = KGEN_BLOCK_LIMIT,
                                            .numRegs = usage->registers,
                                            .shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN,
                                            .maxDynamicSharedSizeBytes = on.shared_kib * 1024,
                                            .numBlockBarriers = usage->barriers};
    const cudaOccDeviceState state = {CACHE_PREFER_NONE, SHAREDMEM_CARVEOUT_DEFAULT};
    cudaOccResult result;
    const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(
        &result, &device, &function, &state, threads, usage->shared_bytes);
    return error == CUDA_OCC_SUCCESS ? result.activeBlocksPerMultiprocessor : -1;
}

/* Small values as often as large ones. */
static int up_to(uint64_t *seed, int least, int most)
{
    return least + (int)(random_between(seed, 0, most - least) >> random_between(seed, 0, 5));
}

static void check_case(kgen_architecture on, uint64_t *seed)
{
    const int threads = up_to(seed, 1, KGEN_BLOCK_LIMIT);
    Usage usage = {.registers = up_to(seed, 1, 255)};
    usage.shared_bytes = random_bits(seed) % 2 ? up_to(seed, 0, on.shared_kib * 1100) : 0;
    usage.barriers = up_to(seed, 0, 16);
    const int blocks = occupancy_of(on, threads, &usage).blocks;
    CHECK_THAT(blocks == blocks_by_cuda(on, threads, &usage),
               "%s, %d threads, %d registers, %d bytes, %d barriers: %d blocks, not %d", on.name,
               threads, usage.registers, usage.shared_bytes, usage.barriers, blocks,
               blocks_by_cuda(on, threads, &usage));

    /* The cap is the most registers with which the bounds' blocks are resident. */
    const int wanted = kgen_second_bound(on, threads, up_to(seed, 1, 32), 0);
    Usage capped = {.registers = register_cap(on, threads, wanted)};
    CHECK(blocks_by_cuda(on, threads, &capped) >= wanted);
    CHECK(capped.registers++ == 255 || blocks_by_cuda(on, threads, &capped) < wanted);
}

int main(void)
{
    uint64_t seed = 1;
    for (int row = 0; row < KGEN_ARCHITECTURE_COUNT; row++) {
        const kgen_architecture on = kgen_architectures[row];
        /* An older toolkit does not know the newest cards. */
        const bool is_known = on.sm && blocks_by_cuda(on, 1, &(Usage){0}) > 0;
        for (int n = 0; is_known && n < CASES; n++)
            check_case(on, &seed);
    }
    return check_finish();
}

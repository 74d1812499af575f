/* The compilers' logs, on any text: whatever figures are read give a possible occupancy. */
#include "report/occupancy.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_usages(Usages usages, kgen_architecture on, int threads)
{
    EACH(usage, usages) {
        assert(usage->name && usage->registers >= 0 && usage->shared_bytes >= 0);
        assert(add_figures(usage->spill_stores, usage->spill_loads) >= 0);
        const Occupancy occupancy = occupancy_of(on, threads, usage);
        assert(occupancy.share >= 0 && occupancy.share <= 1 && occupancy.limits.count > 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Text log = {0};
    text_add(&log, (const char *)data, size);
    const kgen_architecture on = kgen_architectures[size % KGEN_ARCHITECTURE_COUNT];
    const int threads = 1 + (int)(size % KGEN_BLOCK_LIMIT);
    check_usages(read_ptxas_log(log), on, threads);
    check_usages(read_amdgpu_log(log), on, threads);
    arena_reset();
    return 0;
}

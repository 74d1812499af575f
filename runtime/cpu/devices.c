/* Describes the host as the cpu backend's one device. It reports a GPU's limits, so that a launch
 * that works here also fits a GPU. */
#include "../core/backend.h"
#include "emulator/emulator.h"

#include <stdio.h>
#include <sys/utsname.h>
#include <unistd.h>

enum { MAX_BLOCKS_ACROSS = 65535, EMULATED_SM = 90 };

const kgen_target kgen_backend_target = KGEN_TARGET_CPU;

kgen_status kgen_backend_device_count(int *count)
{
    *count = 1;
    return KGEN_OK;
}

kgen_status kgen_backend_device_get(int *ordinal)
{
    *ordinal = 0;
    return KGEN_OK;
}

kgen_status kgen_backend_device_set(int ordinal)
{
    (void)ordinal;
    return KGEN_OK;
}

kgen_status kgen_backend_device_describe(kgen_device *device)
{
    device->info = (kgen_device_info){
        .backend = "cpu",
        .architecture = "cpu",
        /* Not OpenMP's thread count: grids depend on this, and a reduction's bits on its grid. */
        .multiprocessors = (int)sysconf(_SC_NPROCESSORS_ONLN),
        .warp_size = kgen_emulated_warp_size(),
        .max_threads_per_block = KGEN_BLOCK_LIMIT,
        .max_threads_per_multiprocessor = KGEN_BLOCK_LIMIT,
        .max_shared_bytes = KGEN_EMULATED_SHARED_BYTES,
        .memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE)};
    struct utsname host = {0};
    (void)uname(&host);
    (void)snprintf(device->info.name, sizeof device->info.name, "%s host", host.machine);
    device->max_blocks[0] = INT32_MAX;
    device->max_blocks[1] = device->max_blocks[2] = MAX_BLOCKS_ACROSS;
    device->max_threads_per_axis = UINT64_MAX;
    device->default_shared_bytes = KGEN_EMULATED_SHARED_BYTES;
    device->reaches_host_memory = true;
    device->has_cooperative_launch = true;
    device->emulated_blocks = KGEN_EMULATED_BLOCKS;
    device->emulated_threads = KGEN_EMULATED_THREADS;
    return KGEN_OK;
}

kgen_status kgen_backend_resources(const kgen_device *device, const kgen_variant *variant,
                                   kgen_resources *resources)
{
    (void)variant;
    *resources = (kgen_resources){.max_threads = KGEN_BLOCK_LIMIT,
                                  .compiled_for = kgen_nvidia_architecture(EMULATED_SM)};
    resources->compiled_for.warp_size = device->info.warp_size;
    return KGEN_OK;
}

kgen_status kgen_backend_allow_shared(const kgen_variant *variant, size_t dynamic_bytes)
{
    (void)variant;
    (void)dynamic_bytes;
    return KGEN_OK;
}

/* A core takes blocks in turn, so only their threads limit how many count as resident. */
kgen_status kgen_backend_resident_blocks(const kgen_variant *variant, uint32_t threads,
                                         size_t dynamic_bytes, int *blocks)
{
    (void)variant;
    (void)dynamic_bytes;
    *blocks = (int)(KGEN_BLOCK_LIMIT / threads);
    return KGEN_OK;
}

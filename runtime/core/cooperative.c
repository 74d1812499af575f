/* Checks a cooperative or a cluster launch before the vendor sees it. The vendor's own refusal
 * would give no numbers, and might end a capture. */
#include "cooperative.h"

#include "backend.h"

#include <inttypes.h>

static kgen_status check_clusters(const kgen_job *job)
{
    const uint32_t *cluster = job->kernel->cluster;
    const kgen_dim3 blocks = job->grid->blocks;
    if (!job->device->has_clusters)
        return KGEN_FAIL(KGEN_ERROR_SHAPE, "cluster() needs sm_90 or later, and this device is %s",
                         job->device->info.architecture);
    if (blocks.x % cluster[0] || blocks.y % cluster[1] || blocks.z % cluster[2])
        return KGEN_FAIL(KGEN_ERROR_SHAPE,
                         "a grid of %" PRId64 " x %" PRId64 " x %" PRId64
                         " blocks is not a multiple of cluster(%u, %u, %u)",
                         blocks.x, blocks.y, blocks.z, cluster[0], cluster[1], cluster[2]);
    return KGEN_OK;
}

static kgen_status count_resident_blocks(const kgen_job *job, uint64_t *blocks)
{
    const kgen_device *device = job->device;
    int each = 0;
    KGEN_TRY(kgen_backend_resident_blocks(job->shape.variant, kgen_volume(job->shape.block),
                                          job->shared_bytes, &each));
    const uint64_t on_multiprocessors = (uint64_t)each * (uint64_t)device->info.multiprocessors;
    const uint64_t emulated =
        kgen_min(device->emulated_blocks, device->emulated_threads / kgen_volume(job->shape.block));
    *blocks = emulated > on_multiprocessors ? emulated : on_multiprocessors;
    return KGEN_OK;
}

static kgen_status check_residency(const kgen_job *job)
{
    const kgen_dim3 grid = job->grid->blocks;
    const uint64_t blocks = (uint64_t)grid.x * (uint64_t)grid.y * (uint64_t)grid.z;
    if (!job->device->has_cooperative_launch)
        return KGEN_FAIL(
            KGEN_ERROR_SHAPE,
            "this team needs a cooperative launch, which the device (%s) does not support",
            job->device->info.name);
    uint64_t most = 0;
    KGEN_TRY(count_resident_blocks(job, &most));
    if (blocks > most)
        return KGEN_FAIL(
            KGEN_ERROR_SHAPE,
            "a cooperative launch runs all its %" PRIu64 " blocks at once, but the "
            "device holds only %" PRIu64
            " blocks of %u threads; launch fewer blocks, and let each one loop over more work",
            blocks, most, kgen_volume(job->shape.block));
    return KGEN_OK;
}

kgen_status kgen_check_cooperative(const kgen_job *job)
{
    const uint32_t flags = job->shape.variant->flags;
    if (flags & KGEN_VARIANT_CLUSTERS)
        KGEN_TRY(check_clusters(job));
    return flags & KGEN_VARIANT_COOPERATIVE ? check_residency(job) : KGEN_OK;
}

/* Queries the resources of GPU wrappers, and launches them. A launch is one of three kinds: plain;
 * cooperative or in clusters; or early, so that it can start before the previous kernel has ended
 * (CUDA's programmatic dependent launch). */
#include "../core/resources.h"
#include "vendor.h"

#include <string.h>

/* The vendors take a function as a data pointer, a conversion that ISO C has no cast for. */
static const void *function_of(const kgen_variant *variant)
{
    const void *function = NULL;
    memcpy(&function, &variant->entry, sizeof function);
    return function;
}

kgen_status kgen_backend_resources(const kgen_device *device, const kgen_variant *variant,
                                   kgen_resources *resources)
{
    struct NATIVE(FuncAttributes) found;
    KGEN_TRY(NATIVE_CALL(FuncGetAttributes, &found, function_of(variant)));
#if defined(GPU_IS_NVIDIA)
    (void)device;
    resources->compiled_for = kgen_nvidia_architecture(found.ptxVersion);
#else
    resources->compiled_for = kgen_amd_architecture(device->info.architecture);
#endif
    resources->registers = found.numRegs;
    resources->max_threads = (uint32_t)found.maxThreadsPerBlock;
    resources->local_bytes = found.localSizeBytes;
    resources->static_shared_bytes = found.sharedSizeBytes;
    return KGEN_OK;
}

kgen_status kgen_backend_allow_shared(const kgen_variant *variant, size_t dynamic_bytes)
{
    return GPU_CALL(FuncSetAttribute, function_of(variant),
                    GPU(FuncAttributeMaxDynamicSharedMemorySize), (int)dynamic_bytes);
}

kgen_status kgen_backend_resident_blocks(const kgen_variant *variant, uint32_t threads,
                                         size_t dynamic_bytes, int *blocks)
{
    return GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessor, blocks, function_of(variant),
                    (int)threads, dynamic_bytes);
}

static dim3 as_dim3(const uint32_t extent[KGEN_MAX_RANK])
{
    return (dim3){extent[0], extent[1], extent[2]};
}

static inline kgen_status launch_in_order(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    return GPU_CALL(LaunchKernel, function_of(job->shape.variant), as_dim3(grid),
                    as_dim3(job->shape.block), job->arguments, job->shared_bytes, job->stream);
}

#if defined(GPU_IS_NVIDIA)

static kgen_status launch_with(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK],
                               cudaLaunchAttribute *attributes, unsigned count)
{
    const cudaLaunchConfig_t launch = {.gridDim = as_dim3(grid),
                                       .blockDim = as_dim3(job->shape.block),
                                       .dynamicSmemBytes = job->shared_bytes,
                                       .stream = job->stream,
                                       .attrs = attributes,
                                       .numAttrs = count};
    return NATIVE_CALL(LaunchKernelExC, &launch, function_of(job->shape.variant), job->arguments);
}

KGEN_NOINLINE static kgen_status launch_cooperative_or_cluster(const kgen_job *job,
                                                               const uint32_t grid[KGEN_MAX_RANK])
{
    enum { PORTABLE_CLUSTER = 8 };
    const kgen_variant *variant = job->shape.variant;
    const uint32_t *cluster = job->kernel->cluster;
    cudaLaunchAttribute attributes[2];
    unsigned count = 0;
    if (variant->flags & KGEN_VARIANT_COOPERATIVE)
        attributes[count++] =
            (cudaLaunchAttribute){.id = cudaLaunchAttributeCooperative, .val.cooperative = 1};
    if (variant->flags & KGEN_VARIANT_CLUSTERS)
        attributes[count++] =
            (cudaLaunchAttribute){.id = cudaLaunchAttributeClusterDimension,
                                  .val.clusterDim = {cluster[0], cluster[1], cluster[2]}};
    if (kgen_volume(cluster) > PORTABLE_CLUSTER)
        KGEN_TRY(NATIVE_CALL(FuncSetAttribute, function_of(variant),
                             cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
    return launch_with(job, grid, attributes, count);
}

#else

/* Up to HIP 6.3 a capturing stream runs a cooperative launch at once, and the graph lacks it. */
KGEN_NOINLINE static kgen_status launch_cooperative_or_cluster(const kgen_job *job,
                                                               const uint32_t grid[KGEN_MAX_RANK])
{
    bool capturing = false;
    KGEN_TRY(kgen_backend_capturing(job->stream, &capturing));
    if (capturing)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT, "on AMD a graph cannot hold a cooperative launch; "
                                              "launch it on a stream that is not capturing");
    return GPU_CALL(LaunchCooperativeKernel, function_of(job->shape.variant), as_dim3(grid),
                    as_dim3(job->shape.block), job->arguments, (unsigned)job->shared_bytes,
                    job->stream);
}

#endif

/* Graphs capture an early launch from CUDA 12.3. */
#if defined(GPU_IS_NVIDIA) && CUDART_VERSION >= 12030
#define CAN_LAUNCH_EARLY 1

KGEN_NOINLINE static kgen_status launch_early(const kgen_job *job,
                                              const uint32_t grid[KGEN_MAX_RANK])
{
    bool waits = false;
    KGEN_TRY(kgen_wrapper_waits(job, &waits));
    if (!waits)
        return launch_in_order(job, grid);
    cudaLaunchAttribute early;
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    return launch_with(job, grid, &early, 1);
}
#endif

kgen_status kgen_backend_launch(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
#if defined(CAN_LAUNCH_EARLY)
    if (job->shape.variant->flags & KGEN_VARIANT_WAITS)
        return launch_early(job, grid);
#endif
    if (job->shape.variant->flags & (KGEN_VARIANT_COOPERATIVE | KGEN_VARIANT_CLUSTERS))
        return launch_cooperative_or_cluster(job, grid);
    return launch_in_order(job, grid);
}

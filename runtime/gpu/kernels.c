/* Asking about GPU wrappers, and launching them. */
#include "../core/facts.h"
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

/* Graphs capture an early launch from CUDA 12.3. */
#if defined(GPU_IS_NVIDIA) && CUDART_VERSION >= 12030
#define CAN_LAUNCH_EARLY 1

KGEN_ASIDE static kgen_status launch_early(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    bool waits = false;
    KGEN_TRY(kgen_wrapper_waits(job, &waits));
    if (!waits)
        return launch_in_order(job, grid);
    cudaLaunchAttribute early;
    early.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t launch = {.gridDim = as_dim3(grid),
                                       .blockDim = as_dim3(job->shape.block),
                                       .dynamicSmemBytes = job->shared_bytes,
                                       .stream = job->stream,
                                       .attrs = &early,
                                       .numAttrs = 1};
    return NATIVE_CALL(LaunchKernelExC, &launch, function_of(job->shape.variant), job->arguments);
}
#endif

kgen_status kgen_backend_launch(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
#if defined(CAN_LAUNCH_EARLY)
    if (job->shape.variant->flags & KGEN_VARIANT_WAITS)
        return launch_early(job, grid);
#endif
    return launch_in_order(job, grid);
}

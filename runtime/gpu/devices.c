/* Finding and describing GPUs. */
#include "vendor.h"

#include <stdio.h>
#include <string.h>

/* Any failure to start the library, such as a missing driver or permission, counts as no device. */
kgen_status kgen_backend_device_count(int *count)
{
    const gpu_error error = GPU(GetDeviceCount)(count);
    if (error == GPU(Success) && *count > 0)
        return KGEN_OK;
    if (error != GPU(Success))
        kgen_gpu_clear_error(error);
    return KGEN_FAIL(KGEN_ERROR_NO_DEVICE,
                     "no usable " GPU_BACKEND
                     " device: %s; to run without a GPU, build for the cpu backend",
                     error == GPU(Success) ? "none was found" : GPU(GetErrorString)(error));
}

kgen_status kgen_backend_device_get(int *ordinal)
{
    return GPU_CALL(GetDevice, ordinal);
}

kgen_status kgen_backend_device_set(int ordinal)
{
    return GPU_CALL(SetDevice, ordinal);
}

kgen_status kgen_backend_device_sync(void)
{
    return kgen_gpu_check(GPU(DeviceSynchronize)(), GPU_BACKEND "DeviceSynchronize");
}

kgen_status kgen_backend_device_describe(kgen_device *device)
{
    kgen_device_info *info = &device->info;
#if defined(GPU_IS_NVIDIA)
    struct cudaDeviceProp found;
    KGEN_TRY(NATIVE_CALL(GetDeviceProperties, &found, device->ordinal));
    (void)snprintf(info->architecture, sizeof info->architecture, "sm_%d%d", found.major,
                   found.minor);
    info->max_shared_bytes = found.sharedMemPerBlockOptin;
    device->reaches_host_memory = found.pageableMemoryAccess;
    device->has_clusters = found.clusterLaunch;
#else
    hipDeviceProp_t found;
    KGEN_TRY(GPU_CALL(GetDeviceProperties, &found, device->ordinal));
    /* Features follow the name: gfx90a:sramecc+:xnack- */
    (void)snprintf(info->architecture, sizeof info->architecture, "%.*s",
                   (int)strcspn(found.gcnArchName, ":"), found.gcnArchName);
    info->max_shared_bytes = found.sharedMemPerBlock;
    device->reaches_host_memory = found.pageableMemoryAccess || strstr(found.gcnArchName, "xnack+");
#endif
    (void)snprintf(info->backend, sizeof info->backend, GPU_BACKEND);
    (void)snprintf(info->name, sizeof info->name, "%s", found.name);
    info->multiprocessors = found.multiProcessorCount;
    info->warp_size = found.warpSize;
    info->max_threads_per_block = found.maxThreadsPerBlock;
    info->max_threads_per_multiprocessor = found.maxThreadsPerMultiProcessor;
    info->memory_bytes = found.totalGlobalMem;
    device->has_cooperative_launch = found.cooperativeLaunch;
    device->default_shared_bytes = found.sharedMemPerBlock;
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        device->max_blocks[axis] = (uint32_t)found.maxGridSize[axis];
    device->max_threads_per_axis = GPU_MAX_THREADS_PER_AXIS;
    return KGEN_OK;
}

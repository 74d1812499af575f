/* GPU memory: allocating it, telling it from the host's, and copying. */
#include "vendor.h"

#include <stdio.h>

#if defined(KGEN_HIP)
#define ALLOCATE_PINNED(pointer, bytes)                                                            \
    GPU_CALL(HostMalloc, pointer, bytes, hipHostMallocPortable | hipHostMallocMapped)
#define FREE_PINNED(pointer) GPU_CALL(HostFree, pointer)
#else
#define ALLOCATE_PINNED(pointer, bytes)                                                            \
    GPU_CALL(HostAlloc, pointer, bytes, cudaHostAllocPortable | cudaHostAllocMapped)
#define FREE_PINNED(pointer) GPU_CALL(FreeHost, pointer)
#endif

/* On AMD, waits.c allocates and frees, in whatever mode the program is capturing. */
#if defined(GPU_IS_NVIDIA)
enum { RELAXES_CAPTURE = false };
#else
enum { RELAXES_CAPTURE = true };
#endif

static kgen_status allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    if (kind == KGEN_MEMORY_PINNED)
        return ALLOCATE_PINNED(pointer, bytes);
    if (kind == KGEN_MEMORY_MANAGED)
        return GPU_CALL(MallocManaged, pointer, bytes, GPU(MemAttachGlobal));
    return GPU_CALL(Malloc, pointer, bytes);
}

kgen_status kgen_backend_allocate(kgen_memory kind, void **pointer, size_t bytes)
{
    const int mode = RELAXES_CAPTURE ? kgen_backend_relax_capture() : 0;
    const kgen_status status = allocate(kind, pointer, bytes);
    if (RELAXES_CAPTURE)
        kgen_backend_restore_capture(mode);
    if (status == KGEN_OK)
        return KGEN_OK;
    *pointer = NULL;
    char what[64];
    (void)snprintf(what, sizeof what, "cannot allocate %zu bytes", bytes);
    return kgen_prefixed(what, status);
}

kgen_status kgen_backend_free(kgen_memory kind, void *pointer)
{
    const int mode = RELAXES_CAPTURE ? kgen_backend_relax_capture() : 0;
    const kgen_status status =
        kind == KGEN_MEMORY_PINNED ? FREE_PINNED(pointer) : GPU_CALL(Free, pointer);
    if (RELAXES_CAPTURE)
        kgen_backend_restore_capture(mode);
    return status;
}

#if defined(GPU_IS_NVIDIA)

/* This calls CUDA directly, because HIP on NVIDIA reports an error for managed memory. */
void *kgen_backend_device_address(const void *pointer)
{
    struct cudaPointerAttributes found;
    if (cudaPointerGetAttributes(&found, pointer) != cudaSuccess) {
        (void)cudaGetLastError();
        return NULL;
    }
    if (found.type == cudaMemoryTypeUnregistered)
        return NULL;
    /* Another device's memory has no device pointer here, but it is not host memory either. */
    return found.type == cudaMemoryTypeHost ? found.devicePointer : (void *)pointer;
}

#else

/* For ordinary memory HIP 5 fails, and HIP 6 succeeds with no device pointer. */
void *kgen_backend_device_address(const void *pointer)
{
    hipPointerAttribute_t found = {0};
    const gpu_error error = hipPointerGetAttributes(&found, pointer);
    if (error != hipSuccess) {
        kgen_gpu_clear_error(error);
        return NULL;
    }
    return found.devicePointer;
}

#endif

kgen_status kgen_backend_symbol_address(const kgen_symbol *symbol, void **address)
{
    /* The first use of a symbol loads its module, which allocates. */
    const int mode = kgen_backend_relax_capture();
    const kgen_status status = GPU_CALL(GetSymbolAddress, address, symbol->address);
    kgen_backend_restore_capture(mode);
    return status;
}

kgen_status kgen_backend_copy(kgen_stream stream, void *dst, const void *src, size_t bytes)
{
    return GPU_CALL(MemcpyAsync, dst, src, bytes, GPU(MemcpyDefault), stream);
}

kgen_status kgen_backend_memset(kgen_stream stream, void *dst, int byte, size_t bytes)
{
    return GPU_CALL(MemsetAsync, dst, byte, bytes, stream);
}

kgen_status kgen_backend_zero_now(void *dst, size_t bytes)
{
    GPU(Stream_t) private_stream = NULL;
    KGEN_TRY(GPU_CALL(StreamCreateWithFlags, &private_stream, GPU(StreamNonBlocking)));
    kgen_status status = kgen_backend_memset(private_stream, dst, 0, bytes);
    if (status == KGEN_OK)
        status = kgen_backend_stream_sync(private_stream);
    const kgen_status destroyed = kgen_backend_stream_destroy(private_stream);
    return status != KGEN_OK ? status : destroyed;
}

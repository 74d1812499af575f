/* The HIP double's memory, which all comes from the host's heap. Freeing waits for the device. */
#include "state.h"

#include <string.h>

typedef struct allocation {
    struct allocation *next;
    char *memory;
    size_t bytes;
    int device;
} allocation;

static allocation *allocations;

/* The link to the allocation that holds the address, or the list's end. */
static allocation **find(const void *address)
{
    allocation **link = &allocations;
    while (*link && (uintptr_t)address - (uintptr_t)(*link)->memory >= (*link)->bytes)
        link = &(*link)->next;
    return link;
}

long double_live_allocations(void)
{
    ENTER;
    long count = 0;
    for (const allocation *each = allocations; each; each = each->next)
        count++;
    return count;
}

hipError_t hipMalloc(void **ptr, size_t size)
{
    ENTER;
    if (forbids_allocation())
        return answer(hipErrorStreamCaptureUnsupported);
    allocation *made = zeroed(sizeof *made);
    *ptr = memset(zeroed(size), 0xa5, size);
    *made = (allocation){allocations, *ptr, size, current_device};
    allocations = made;
    return hipSuccess;
}

hipError_t hipHostMalloc(void **ptr, size_t size, unsigned flags)
{
    (void)flags;
    return hipMalloc(ptr, size);
}

hipError_t hipMallocManaged(void **dev_ptr, size_t size, unsigned flags)
{
    (void)flags;
    return hipMalloc(dev_ptr, size);
}

hipError_t hipFree(void *ptr)
{
    ENTER;
    if (forbids_allocation())
        return answer(hipErrorStreamCaptureUnsupported);
    allocation **link = find(ptr);
    allocation *found = *link;
    if (!found)
        return answer(hipErrorInvalidValue);
    finish_device(found->device);
    *link = found->next;
    free(ptr);
    free(found);
    return hipSuccess;
}

hipError_t hipHostFree(void *ptr)
{
    return hipFree(ptr);
}

hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *ptr)
{
    ENTER;
    const bool is_known = *find(ptr) != NULL;
    *attributes = (hipPointerAttribute_t){.devicePointer = is_known ? (void *)ptr : NULL};
    return answer(is_known || double_version >= 60 ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *pbase, size_t *psize, hipDeviceptr_t dptr)
{
    ENTER;
    const allocation *found = *find(dptr);
    if (!found)
        return answer(hipErrorNotFound);
    *pbase = found->memory;
    *psize = found->bytes;
    return hipSuccess;
}

hipError_t hipGetSymbolAddress(void **devPtr, const void *symbol)
{
    *devPtr = (void *)symbol;
    return hipSuccess;
}

hipError_t hipMemcpyAsync(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                          hipStream_t stream)
{
    ENTER;
    (void)kind;
    return submit(resolve(stream),
                  (work){.kind = COPY, .dst = dst, .src = src, .bytes = sizeBytes});
}

hipError_t hipMemsetAsync(void *dst, int value, size_t sizeBytes, hipStream_t stream)
{
    ENTER;
    return submit(resolve(stream),
                  (work){.kind = FILL, .dst = dst, .byte = value, .bytes = sizeBytes});
}

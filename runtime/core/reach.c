/* Checks that the device can access each array of a loop under `#pragma kgen for`. A program that
 * is being ported often still has an array from malloc or on the stack. This refuses the launch and
 * names the array, where the kernel would otherwise fault. */
#include "reach.h"

#include "backend.h"
#include "footprints.h"

#include <string.h>

enum { CACHE_BITS = 8 };

/* Asking the vendor adds a tenth to a launch's time, so each thread caches the pointers that
 * passed. If one is freed and its address is reused for host memory, the kernel faults instead of
 * being refused. */
static _Thread_local uintptr_t passed[1 << CACHE_BITS];

static uintptr_t *cache_slot(uintptr_t pointer)
{
    return &passed[(pointer * UINT64_C(0x9e3779b97f4a7c15)) >> (64 - CACHE_BITS)];
}

static bool is_known_to_vendor(uintptr_t address)
{
    const void *pointer = NULL;
    memcpy(&pointer, &address, sizeof pointer);
    return kgen_backend_device_address(pointer) != NULL;
}

/* The pointer itself may lie outside its array, as `p - 1` does for indices from 1. */
static uintptr_t accessed_address(uintptr_t pointer, kgen_interval bytes)
{
    return bytes.low > 0    ? pointer + (uintptr_t)bytes.low
           : bytes.high < 0 ? pointer + (uintptr_t)bytes.high
                            : pointer;
}

/* `array` is its number among the kernel's, or -1. */
static kgen_status check_pointer(const kgen_job *job, const char *name, uintptr_t pointer,
                                 int array)
{
    if (!pointer || *cache_slot(pointer) == pointer)
        return KGEN_OK;
    const kgen_interval bytes =
        array < 0 ? (kgen_interval){0, 0} : kgen_footprints(job)[array].possible;
    if (kgen_is_empty(bytes))
        return KGEN_OK;
    const uintptr_t address = accessed_address(pointer, bytes);
    if (!is_known_to_vendor(address) && kgen_backend_is_host_memory(job->device, address))
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "'%s' is ordinary host memory, which this device cannot reach; allocate "
                         "it with kgen_malloc_managed, or with kgen_malloc if only kernels use it",
                         name);
    *cache_slot(pointer) = pointer;
    return KGEN_OK;
}

kgen_status kgen_check_reach(const kgen_job *job)
{
    const kgen_kernel *kernel = job->kernel;
    if (job->device->reaches_host_memory)
        return KGEN_OK;
    for (uint32_t n = 0; n < kernel->array_count; n++)
        KGEN_TRY(check_pointer(job, kernel->arrays[n].name,
                               kgen_array_address(job, &kernel->arrays[n]), (int)n));
    if (!(kernel->loop->flags & KGEN_LOOP_CHECKS_VARIABLES))
        return KGEN_OK;
    for (uint32_t n = 0; n < kernel->loop->variable_count; n++) {
        const kgen_loop_variable *variable = &kernel->loop->variables[n];
        if (variable->flags & KGEN_VARIABLE_UNLISTED)
            KGEN_TRY(check_pointer(job, variable->name,
                                   (uintptr_t)kgen_pointer_argument(job, n + 1), -1));
    }
    return KGEN_OK;
}

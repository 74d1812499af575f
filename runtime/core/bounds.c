/* Compares the bytes that a launch is certain to access with the allocations that hold them.
 *
 * Only the first and the last byte of each array's footprint are certain, so the check asks the
 * backend what lies at those two. The pointer itself proves little: `p - 1` with indices from 1 is
 * valid, and may point into another allocation. A launch is refused if
 *
 *   - its pointer is NULL;
 *   - its bytes cross an end of an allocation that cannot continue in another;
 *   - it leaves an allocation for an address where the device has nothing to reach; or
 *   - it uses ordinary host memory, and the device cannot reach that.
 *
 * Other memory that the backend does not know is taken to be valid. CUDA, for one, does not list
 * what a kernel's malloc returns, nor a graph's own allocations until the graph runs. */
#include "bounds.h"

#include "backend.h"
#include "footprints.h"

#include <inttypes.h>

typedef struct accessed_bytes {
    const char *array;
    uintptr_t pointer, first, last;
    uintptr_t nearest; /* to the pointer, from first to last */
    uint64_t count;
} accessed_bytes;

static bool holds(const kgen_allocation *allocation, const accessed_bytes *bytes)
{
    const uintptr_t offset = bytes->first - allocation->begin;
    return offset < allocation->bytes && bytes->count <= allocation->bytes - offset;
}

static bool is_reachable(const kgen_device *device, uintptr_t address)
{
    kgen_allocation allocation;
    return kgen_backend_find_allocation(address, &allocation) ||
           (device->reaches_host_memory && kgen_backend_is_host_memory(device, address));
}

static kgen_status refuse_outside(const accessed_bytes *bytes, const kgen_allocation *allocation)
{
    const int64_t first = (int64_t)(bytes->first - allocation->begin);
    const int64_t last = (int64_t)(bytes->last - allocation->begin);
    if (first < 0)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "'%s' is accessed before the start of its allocation: the launch needs "
                         "bytes %" PRId64 " to %" PRId64 ", but the allocation has %zu bytes, from "
                         "0; start the range later, or pass a pointer further into the allocation",
                         bytes->array, first, last, allocation->bytes);
    return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                     "'%s' is accessed past the end of its allocation: the launch needs %" PRIu64
                     " bytes, but the allocation has %zu; shorten the range, or allocate more",
                     bytes->array, (uint64_t)last + 1, allocation->bytes);
}

static kgen_status check_host_memory(const kgen_device *device, const accessed_bytes *bytes)
{
    if (device->reaches_host_memory || !kgen_backend_is_host_memory(device, bytes->first))
        return KGEN_OK;
    return KGEN_FAIL(
        KGEN_ERROR_ARGUMENT,
        "'%s' is ordinary host memory, which this device cannot reach, and the launch "
        "needs %" PRIu64
        " bytes of it; allocate it with kgen_malloc, kgen_malloc_managed or kgen_malloc_host",
        bytes->array, bytes->count);
}

static kgen_status check_bytes(const kgen_device *device, const accessed_bytes *bytes,
                               bool capturing)
{
    /* The first allocation found is the one that the caller most likely meant. */
    const uintptr_t addresses[] = {bytes->nearest, bytes->first, bytes->last};
    kgen_allocation meant = {0};
    bool crosses_an_end = false;
    for (size_t n = 0; n < sizeof addresses / sizeof *addresses; n++) {
        kgen_allocation found;
        if (!kgen_backend_find_allocation(addresses[n], &found))
            continue;
        if (holds(&found, bytes))
            return KGEN_OK;
        crosses_an_end |= !found.may_continue;
        if (!meant.bytes)
            meant = found;
    }
    /* A launch may miss its allocation altogether; a captured one may use a future allocation. */
    if (!meant.bytes && (capturing || !kgen_backend_find_allocation(bytes->pointer, &meant)))
        return check_host_memory(device, bytes);
    if (!crosses_an_end && is_reachable(device, bytes->first) && is_reachable(device, bytes->last))
        return KGEN_OK;
    /* A pointer to the very start of an allocation surely means that one. */
    kgen_allocation own;
    const bool is_start =
        kgen_backend_find_allocation(bytes->pointer, &own) && own.begin == bytes->pointer;
    return refuse_outside(bytes, is_start ? &own : &meant);
}

static kgen_status check_array(const kgen_job *job, const kgen_array *array, kgen_interval certain,
                               bool capturing)
{
    const uintptr_t pointer = kgen_array_address(job, array);
    if (kgen_is_empty(certain))
        return KGEN_OK;
    if (!pointer)
        return KGEN_FAIL(KGEN_ERROR_ARGUMENT,
                         "'%s' is NULL, but the launch accesses it; pass memory from kgen_malloc",
                         array->name);
    if (!kgen_is_bounded(certain))
        return KGEN_OK;
    const int64_t nearest = certain.low > 0 ? certain.low : certain.high < 0 ? certain.high : 0;
    const accessed_bytes bytes = {.array = array->name,
                                  .pointer = pointer,
                                  .first = pointer + (uintptr_t)certain.low,
                                  .last = pointer + (uintptr_t)certain.high,
                                  .nearest = pointer + (uintptr_t)nearest,
                                  .count = kgen_distance(certain) + 1};
    return check_bytes(job->device, &bytes, capturing);
}

kgen_status kgen_check_bounds(const kgen_job *job, bool capturing)
{
    const kgen_footprint *footprints = kgen_footprints(job);
    const int mode = kgen_backend_relax_capture();
    kgen_status status = KGEN_OK;
    for (uint32_t n = 0; n < job->kernel->array_count && status == KGEN_OK; n++)
        status = check_array(job, &job->kernel->arrays[n], footprints[n].certain, capturing);
    kgen_backend_restore_capture(mode);
    return status;
}

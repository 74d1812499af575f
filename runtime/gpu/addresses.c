/* For the bounds check: finds the vendor's allocation that holds an address, or tells whether the
 * address is ordinary host memory.
 *
 * On NVIDIA only the driver knows where an allocation ends. Its function is looked up through the
 * CUDA runtime, so that programs need not link libcuda. Kernels can also use memory that the vendor
 * does not list, such as another API's. So an unlisted address counts as the host's only if
 * /proc/self/maps shows it. */
#include "vendor.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(GPU_IS_NVIDIA)
#include <cuda.h>
#include <pthread.h>
#endif

/* Used when the vendor gives no usable answer. Every access fits in it, so none is refused. */
static const kgen_allocation all_memory = {.bytes = SIZE_MAX, .may_continue = true};

#if defined(GPU_IS_NVIDIA)

static CUresult (*get_attributes)(unsigned count, CUpointer_attribute *names, void **values,
                                  CUdeviceptr address);

static void look_up_get_attributes(void)
{
    static const char name[] = "cuPointerGetAttributes";
    void *function = NULL;
#if CUDART_VERSION >= 13000
    enum { SIGNATURE_VERSION = 12000 };
    const kgen_status status = NATIVE_CALL(GetDriverEntryPointByVersion, name, &function,
                                           SIGNATURE_VERSION, cudaEnableDefault, NULL);
#else
    const kgen_status status =
        NATIVE_CALL(GetDriverEntryPoint, name, &function, cudaEnableDefault, NULL);
#endif
    if (status == KGEN_OK)
        memcpy(&get_attributes, &function, sizeof function);
}

static kgen_allocation ask_vendor(uintptr_t address)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, look_up_get_attributes);

    CUdeviceptr begin = 0;
    size_t bytes = 0;
    unsigned type = 0;
    CUcontext context = NULL;
    CUmemoryPool pool = NULL;
    CUpointer_attribute names[] = {CU_POINTER_ATTRIBUTE_RANGE_START_ADDR,
                                   CU_POINTER_ATTRIBUTE_RANGE_SIZE,
                                   CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_CONTEXT,
                                   CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE};
    void *values[] = {&begin, &bytes, &type, &context, &pool};
    if (!get_attributes ||
        get_attributes(sizeof names / sizeof *names, names, values, address) != CUDA_SUCCESS)
        return all_memory;
    /* A range with no owner is from cuMemAddressReserve, and an array may span several. Host
     * memory may be a registered part of a larger array. */
    return (kgen_allocation){begin, bytes, (!context && !pool) || type == CU_MEMORYTYPE_HOST};
}

#else

/* HIP does not say whether a range is one of several mappings that make up an array. */
static kgen_allocation ask_vendor(uintptr_t address)
{
    hipDeviceptr_t queried = NULL;
    hipDeviceptr_t begin = NULL;
    size_t bytes = 0;
    memcpy(&queried, &address, sizeof queried);
    const gpu_error error = hipMemGetAddressRange(&begin, &bytes, queried);
    if (error == hipSuccess)
        return (kgen_allocation){(uintptr_t)begin, bytes, true};
    kgen_gpu_clear_error(error);
    return kgen_backend_device_address(queried) ? all_memory : (kgen_allocation){0};
}

#endif

bool kgen_backend_find_allocation(uintptr_t address, kgen_allocation *found)
{
    *found = ask_vendor(address);
    if (!found->bytes)
        return false;
    /* Registered memory may have one address on the host and another on the device. */
    if (address - found->begin >= found->bytes)
        *found = all_memory;
    return true;
}

/* Copies the permissions, such as "rw-p", from the line of the memory map that holds the address.
 */
static void find_permissions(FILE *map, uintptr_t address, char permissions[4])
{
    char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, map) > 0) {
        char *rest = NULL;
        const uintmax_t begin = strtoumax(line, &rest, 16);
        const uintmax_t end = strtoumax(rest + 1, &rest, 16);
        if (address >= begin && address < end) {
            memcpy(permissions, rest + 1, 4);
            break;
        }
    }
    free(line);
}

/* The heap, stacks and globals are private mappings. A shared one may be a device's memory, so it
 * gets the answer that refuses nothing. */
bool kgen_backend_is_host_memory(const kgen_device *device, uintptr_t address)
{
    FILE *map = fopen("/proc/self/maps", "re");
    if (!map)
        return device->reaches_host_memory;
    char permissions[] = "----";
    find_permissions(map, address, permissions);
    (void)fclose(map);
    return permissions[0] == 'r' && (permissions[3] == 'p' || device->reaches_host_memory);
}

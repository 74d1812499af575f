/* The HIP double's lock, version, errors and devices. */
#include "state.h"

#include <stdio.h>
#include <string.h>

int double_version;
_Thread_local int current_device;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local hipError_t last_error;
static _Thread_local long calls;

bool enter(void)
{
    pthread_mutex_lock(&lock);
    calls++;
    return true;
}

void leave(const bool *entered)
{
    (void)entered;
    pthread_mutex_unlock(&lock);
}

long double_calls(void)
{
    return calls;
}

hipError_t answer(hipError_t error)
{
    if (error != hipSuccess)
        last_error = error;
    return error;
}

void violation(const char *what)
{
    fprintf(stderr, "the HIP double: %s\n", what);
    _Exit(DOUBLE_VIOLATION);
}

void *zeroed(size_t bytes)
{
    void *memory = calloc(1, bytes);
    if (!memory)
        violation("out of memory");
    return memory;
}

hipError_t hipRuntimeGetVersion(int *runtimeVersion)
{
    *runtimeVersion = double_version / 10 * 10000000 + double_version % 10 * 100000 + 41134;
    return hipSuccess;
}

hipError_t hipPeekAtLastError(void)
{
    return last_error;
}

hipError_t hipGetLastError(void)
{
    const hipError_t error = last_error;
    last_error = hipSuccess;
    return error;
}

const char *hipGetErrorName(hipError_t hip_error)
{
    static _Thread_local char name[32];
    snprintf(name, sizeof name, "error %d", (int)hip_error);
    return name;
}

const char *hipGetErrorString(hipError_t hipError)
{
    (void)hipError;
    return "refused by the double";
}

hipError_t hipGetDeviceCount(int *count)
{
    *count = DOUBLE_DEVICES;
    return hipSuccess;
}

hipError_t hipGetDevice(int *deviceId)
{
    *deviceId = current_device;
    return hipSuccess;
}

hipError_t hipSetDevice(int deviceId)
{
    current_device = deviceId;
    return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *prop, int deviceId)
{
    (void)deviceId;
    *prop = (hipDeviceProp_t){.name = "double",
                              .gcnArchName = "gfx90a:xnack-",
                              .multiProcessorCount = 4,
                              .warpSize = 64,
                              .maxThreadsPerBlock = 1024,
                              .maxThreadsPerMultiProcessor = 2048,
                              .sharedMemPerBlock = 64 << 10,
                              .maxGridSize = {INT32_MAX, INT32_MAX, INT32_MAX}};
    return hipSuccess;
}

hipError_t hipDeviceSynchronize(void)
{
    ENTER;
    if (forbids_device_wait())
        return answer(hipErrorStreamCaptureUnsupported);
    finish_device(current_device);
    return hipSuccess;
}

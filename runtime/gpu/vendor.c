/* Turns an error of CUDA or HIP into a kgen_status and a message. It also clears the vendor's "last
 * error", so that the program's own next check does not see it. */
#include "vendor.h"

const kgen_target kgen_backend_target = GPU_TARGET;

void kgen_gpu_clear_error(gpu_error error)
{
    if (GPU(PeekAtLastError)() == error)
        (void)GPU(GetLastError)();
}

static kgen_status status_of(gpu_error error)
{
    switch (error) {
    case GPU(ErrorMemoryAllocation):
        return KGEN_ERROR_OUT_OF_MEMORY;
    case GPU(ErrorNoDevice):
    case GPU(ErrorInsufficientDriver):
        return KGEN_ERROR_NO_DEVICE;
    case GPU(ErrorInvalidConfiguration):
    case GPU(ErrorLaunchOutOfResources):
    case GPU(ErrorCooperativeLaunchTooLarge):
#if defined(KGEN_CUDA)
    case cudaErrorInvalidClusterSize:
#endif
        return KGEN_ERROR_SHAPE;
    case GPU(ErrorInvalidValue):
    case GPU(ErrorInvalidDevicePointer):
    case GPU(ErrorInvalidResourceHandle):
    case GPU(ErrorCapturedEvent):
    case GPU(ErrorStreamCaptureImplicit):
    case GPU(ErrorStreamCaptureIsolation):
    case GPU(ErrorStreamCaptureUnjoined):
    case GPU(ErrorStreamCaptureUnmatched):
    case GPU(ErrorStreamCaptureUnsupported):
        return KGEN_ERROR_ARGUMENT;
    default:
        return KGEN_ERROR_BACKEND;
    }
}

kgen_status kgen_gpu_fail(gpu_error error, const char *call)
{
    kgen_gpu_clear_error(error);
    return KGEN_FAIL(status_of(error), "%s: %s (%s)", call, GPU(GetErrorString)(error),
                     GPU(GetErrorName)(error));
}

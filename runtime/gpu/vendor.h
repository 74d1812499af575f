/* Lets one source serve both CUDA and HIP: GPU(Malloc) is cudaMalloc or hipMalloc. The build
 * defines KGEN_CUDA or KGEN_HIP.
 *
 * HIP on NVIDIA is a layer of inline functions over CUDA, and lacks some functions. For those,
 * NATIVE(name) names CUDA's on NVIDIA, and HIP's on AMD. */
#ifndef KGEN_GPU_VENDOR_H
#define KGEN_GPU_VENDOR_H

#include "../core/backend.h"

#if defined(KGEN_HIP)
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#define GPU(name) hip##name
#define GPU_BACKEND "hip"
#define GPU_TARGET KGEN_TARGET_HIP
#define GPU_MAX_THREADS_PER_AXIS UINT32_MAX
#elif defined(KGEN_CUDA)
#include <cuda_runtime_api.h>
#define GPU(name) cuda##name
#define GPU_BACKEND "cuda"
#define GPU_TARGET KGEN_TARGET_CUDA
#define GPU_MAX_THREADS_PER_AXIS UINT64_MAX
#else
#error "define KGEN_CUDA or KGEN_HIP"
#endif

#if defined(KGEN_CUDA) || defined(__HIP_PLATFORM_NVIDIA__)
#define GPU_IS_NVIDIA 1
#endif

#pragma GCC visibility push(hidden)

typedef GPU(Error_t) gpu_error;

/* Clears the vendor's "last error" if it is this one, which kgen caused. It leaves any other. */
void kgen_gpu_clear_error(gpu_error error);
kgen_status kgen_gpu_fail(gpu_error error, const char *call) __attribute__((cold));

static inline kgen_status kgen_gpu_check(gpu_error error, const char *call)
{
    return error == GPU(Success) ? KGEN_OK : kgen_gpu_fail(error, call);
}

/* Calls the vendor's function, and gives a kgen_status. */
#define GPU_CALL(name, ...) kgen_gpu_check(GPU(name)(__VA_ARGS__), GPU_BACKEND #name)

#if defined(KGEN_HIP) && defined(GPU_IS_NVIDIA)
#define NATIVE(name) cuda##name
#define NATIVE_CALL(name, ...)                                                                     \
    kgen_gpu_check(hipCUDAErrorTohipError(cuda##name(__VA_ARGS__)), "cuda" #name)
#else
#define NATIVE GPU
#define NATIVE_CALL GPU_CALL
#endif

#if !defined(GPU_IS_NVIDIA)
/* Of the library that runs, whose minor version may differ from the headers': 602 for HIP 6.2. */
static inline int kgen_gpu_library_version(void)
{
    int version = 0;
    return hipRuntimeGetVersion(&version) == hipSuccess ? version / 100000 : 0;
}
#endif

#pragma GCC visibility pop

#endif

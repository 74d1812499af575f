/* Lets the tests run HIP output on an NVIDIA card with the headers of HIP 5.
 *
 * Those headers wrap parts of CUDA that CUDA 12 and 13 removed or changed. This one stands in
 * front of them and makes each such call "not supported"; kgen uses none of them. Five device
 * properties are gone too, and read as another field. */
#ifndef KGEN_TEST_HIP_ON_NVIDIA_H
#define KGEN_TEST_HIP_ON_NVIDIA_H

#include <cuda.h>
#include <cuda_runtime.h>

#if CUDART_VERSION >= 12000
#ifdef __cplusplus
template <class T, int Rank, enum cudaTextureReadMode Mode> struct texture;
#endif
#define cudaBindTexture(...) cudaErrorNotSupported
#define cudaBindTexture2D(...) cudaErrorNotSupported
#define cudaBindTextureToArray(...) cudaErrorNotSupported
#define cudaGetTextureAlignmentOffset(...) cudaErrorNotSupported
#define cudaUnbindTexture(...) cudaErrorNotSupported
#endif

#if CUDART_VERSION >= 13000
#undef cuCtxCreate
#define cuCtxCreate(...) CUDA_ERROR_NOT_SUPPORTED
#define cudaGraphAddDependencies(...) cudaErrorNotSupported
#define cudaGraphGetEdges(...) cudaErrorNotSupported
#define cudaGraphNodeGetDependencies(...) cudaErrorNotSupported
#define cudaGraphNodeGetDependentNodes(...) cudaErrorNotSupported
#define cudaGraphRemoveDependencies(...) cudaErrorNotSupported
#define cudaLaunchCooperativeKernelMultiDevice(...) cudaErrorNotSupported
#define cudaMemAdvise(...) cudaErrorNotSupported
#define cudaMemPrefetchAsync(...) cudaErrorNotSupported
#define cudaStreamGetCaptureInfo_v2(...) cudaErrorNotSupported
#define cudaStreamUpdateCaptureDependencies(...) cudaErrorNotSupported
#define cudaDevAttrCooperativeMultiDeviceLaunch cudaDevAttrCooperativeLaunch

/* These rename the fields of HIP's struct too, so each takes a name that only CUDA's has. */
#define clockRate maxTexture1DMipmap
#define computeMode maxSurfaceCubemap
#define cooperativeMultiDeviceLaunch maxTextureCubemap
#define kernelExecTimeoutEnabled streamPrioritiesSupported
#define memoryClockRate maxSurface1D
#endif

#include_next <hip/hip_runtime_api.h>

#endif

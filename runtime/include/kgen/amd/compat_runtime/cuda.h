/* Stands in for the device side of CUDA's header on AMD. */
#ifndef KGEN_AMD_COMPAT_RUNTIME_CUDA_H
#define KGEN_AMD_COMPAT_RUNTIME_CUDA_H

#include <kgen/amd/compat_runtime/cuda_runtime.h>

#endif

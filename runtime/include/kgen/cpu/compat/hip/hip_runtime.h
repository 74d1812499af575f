/* Stands in for the device side of HIP's header on the cpu backend. */
#ifndef KGEN_COMPAT_HIP_HIP_RUNTIME_H
#define KGEN_COMPAT_HIP_HIP_RUNTIME_H

#include <assert.h>

#include <kgen/device.h>

#include <kgen/cpu/hip_functions.h>

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

#endif

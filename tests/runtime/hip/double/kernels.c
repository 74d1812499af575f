/* The HIP double's kernels: what it says about them, and their launch. */
#include "state.h"

#include <string.h>

hipError_t hipFuncGetAttributes(struct hipFuncAttributes *attr, const void *func)
{
    (void)func;
    *attr = (struct hipFuncAttributes){.numRegs = 32, .maxThreadsPerBlock = 1024};
    return hipSuccess;
}

hipError_t hipFuncSetAttribute(const void *func, hipFuncAttribute attr, int value)
{
    (void)func;
    (void)attr;
    (void)value;
    return hipSuccess;
}

hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *numBlocks, const void *f,
                                                        int blockSize, size_t dynSharedMemPerBlk)
{
    (void)f;
    (void)dynSharedMemPerBlk;
    *numBlocks = 2048 / blockSize;
    return hipSuccess;
}

hipError_t hipLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                           void **args, size_t sharedMemBytes, hipStream_t stream)
{
    ENTER;
    (void)numBlocks;
    (void)dimBlocks;
    (void)sharedMemBytes;
    double_kernel *kernel = NULL;
    memcpy(&kernel, &function_address, sizeof kernel);
    return submit(resolve(stream), (work){.kind = KERNEL, .effect = kernel(args)});
}

hipError_t hipLaunchCooperativeKernel(const void *f, dim3 gridDim, dim3 blockDimX,
                                      void **kernelParams, unsigned sharedMemBytes,
                                      hipStream_t stream)
{
    return hipLaunchKernel(f, gridDim, blockDimX, kernelParams, sharedMemBytes, stream);
}

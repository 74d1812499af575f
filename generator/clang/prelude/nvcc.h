/* What nvcc has built in and some versions of clang's CUDA wrapper lack. As templates, these
 * yield to clang's own declarations where it has them. */
#ifndef KGEN_PRELUDE_NVCC_H
#define KGEN_PRELUDE_NVCC_H

#include <surface_indirect_functions.h>

#define KGEN_DECLARE_LOAD(name) template <class T> __device__ T name(const T *address)
#define KGEN_DECLARE_STORE(name)                                                                   \
    template <class T, class V> __device__ void name(T *address, V value)
#define KGEN_DECLARE_REDUCTION(name) template <class T> __device__ T name(unsigned mask, T value)

KGEN_DECLARE_LOAD(__ldca);
KGEN_DECLARE_LOAD(__ldcg);
KGEN_DECLARE_LOAD(__ldcs);
KGEN_DECLARE_LOAD(__ldcv);
KGEN_DECLARE_LOAD(__ldlu);
KGEN_DECLARE_STORE(__stcg);
KGEN_DECLARE_STORE(__stcs);
KGEN_DECLARE_STORE(__stwb);
KGEN_DECLARE_STORE(__stwt);
KGEN_DECLARE_REDUCTION(__reduce_add_sync);
KGEN_DECLARE_REDUCTION(__reduce_and_sync);
KGEN_DECLARE_REDUCTION(__reduce_max_sync);
KGEN_DECLARE_REDUCTION(__reduce_min_sync);
KGEN_DECLARE_REDUCTION(__reduce_or_sync);
KGEN_DECLARE_REDUCTION(__reduce_xor_sync);

#define KGEN_DECLARE template <class = void> __device__

KGEN_DECLARE float __tanhf(float x);

/* For the __nv_atomic_ functions. */
#if CUDA_VERSION >= 12080
enum {
    __NV_ATOMIC_RELAXED,
    __NV_ATOMIC_CONSUME,
    __NV_ATOMIC_ACQUIRE,
    __NV_ATOMIC_RELEASE,
    __NV_ATOMIC_ACQ_REL,
    __NV_ATOMIC_SEQ_CST
};
enum {
    __NV_THREAD_SCOPE_THREAD,
    __NV_THREAD_SCOPE_BLOCK,
    __NV_THREAD_SCOPE_CLUSTER,
    __NV_THREAD_SCOPE_DEVICE,
    __NV_THREAD_SCOPE_SYSTEM
};
#endif

/* Clang turns <<<>>> into a call of this, if the toolkit is too new for it to know. */
extern "C" __host__ __device__ int cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);

/* From sm_90 */

#define KGEN_DECLARE_WIDE_ATOMICS(scope)                                                           \
    KGEN_DECLARE float2 atomicAdd##scope(float2 *address, float2 value);                           \
    KGEN_DECLARE float4 atomicAdd##scope(float4 *address, float4 value);                           \
    template <class T, int = 1 / (sizeof(T) == 16)>                                                \
    __device__ T atomicExch##scope(T *address, T value);                                           \
    template <class T, int = 1 / (sizeof(T) == 16)>                                                \
    __device__ T atomicCAS##scope(T *address, T expected, T value)

KGEN_DECLARE_WIDE_ATOMICS();
KGEN_DECLARE_WIDE_ATOMICS(_block);
KGEN_DECLARE_WIDE_ATOMICS(_system);

/* Cooperative groups then declare their clusters, which are made of the rest. */
#define _CG_CLUSTER_INTRINSICS_AVAILABLE

KGEN_DECLARE void __cluster_barrier_arrive();
KGEN_DECLARE void __cluster_barrier_arrive_relaxed();
KGEN_DECLARE void __cluster_barrier_wait();
KGEN_DECLARE void __threadfence_cluster();
KGEN_DECLARE void *__cluster_map_shared_rank(const void *address, unsigned rank);
KGEN_DECLARE unsigned __cluster_query_shared_rank(const void *address);
KGEN_DECLARE unsigned __clusterDimIsSpecified();
KGEN_DECLARE unsigned __clusterRelativeBlockRank();
KGEN_DECLARE unsigned __clusterSizeInBlocks();
KGEN_DECLARE dim3 __clusterDim();
KGEN_DECLARE dim3 __clusterGridDimInClusters();
KGEN_DECLARE dim3 __clusterIdx();
KGEN_DECLARE dim3 __clusterRelativeBlockIdx();

#endif

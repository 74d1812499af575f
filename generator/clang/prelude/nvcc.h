/* What nvcc has built in and some versions of clang's CUDA wrapper lack. As templates, these
 * yield to clang's own declarations where it has them. */
#ifndef KGEN_PRELUDE_NVCC_H
#define KGEN_PRELUDE_NVCC_H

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

#endif

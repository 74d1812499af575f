/* CUDA's cache hints on AMD, and the atomics that some version of HIP lacks. Part of
 * <kgen/device/amd.h>. */
#ifndef KGEN_AMD_MEMORY_H
#define KGEN_AMD_MEMORY_H

#include <kgen/amd/accesses.h>

/* clang-format off */
#define KGEN_LOAD(name, expression)                                                                \
    template <class T, class... None> __device__ __forceinline__ T (name)(const T *address, None...) \
    {                                                                                              \
        return expression;                                                                         \
    }
KGEN_LOAD(__ldg, *address)
/* A command line may define these as __ldg. */
#ifndef __ldca
KGEN_LOAD(__ldca, *address)
#endif
#ifndef __ldcs
KGEN_LOAD(__ldcs, *address)
#endif
#ifndef __ldlu
KGEN_LOAD(__ldlu, *address)
#endif
#ifndef __ldcg
KGEN_LOAD(__ldcg, kgen::coherent::load(address))
#endif
#ifndef __ldcv
KGEN_LOAD(__ldcv, kgen::coherent::load(address))
#endif
#undef KGEN_LOAD

#define KGEN_STORE(name, statement)                                                                \
    template <class T, class... None>                                                              \
    __device__ __forceinline__ void (name)(T *address, kgen::atomic::Plain<T> value, None...)      \
    {                                                                                              \
        statement;                                                                                 \
    }
KGEN_STORE(__stwb, *address = value)
KGEN_STORE(__stcs, *address = value)
KGEN_STORE(__stcg, kgen::coherent::store(address, value))
KGEN_STORE(__stwt, kgen::coherent::store(address, value))
#undef KGEN_STORE

/* An overload of `name` that exists only for memory of type Only. */
#define KGEN_ATOMIC_FOR(Only, name, expression)                                                    \
    template <class T, class... None>                                                              \
    __device__ __forceinline__ T (name)(                                                           \
        T *address, typename kgen::atomic::Suited<T, kgen::atomic::is_any<T, Only>>::Type value,   \
        None...)                                                                                   \
    {                                                                                              \
        return kgen::coherent::update(address, [value](T old) { return T(expression); });          \
    }
#define KGEN_WIDE_ATOMICS(scope)                                                                   \
    KGEN_ATOMIC_FOR(long long, atomicMin##scope, value < old ? value : old)                        \
    KGEN_ATOMIC_FOR(long long, atomicMax##scope, old < value ? value : old)                        \
    KGEN_ATOMIC_FOR(long long, atomicAnd##scope, (old & value))                                    \
    KGEN_ATOMIC_FOR(long long, atomicOr##scope, (old | value))                                     \
    KGEN_ATOMIC_FOR(long long, atomicXor##scope, (old ^ value))
KGEN_WIDE_ATOMICS()
KGEN_WIDE_ATOMICS(_system)
#undef KGEN_WIDE_ATOMICS
KGEN_ATOMIC_FOR(unsigned, atomicInc_system, old >= value ? 0 : old + 1)
KGEN_ATOMIC_FOR(unsigned, atomicDec_system, old == 0 || old > value ? value : old - 1)

template <class T, class... None>
__device__ __forceinline__ T (atomicCAS)(
    T *address, typename kgen::atomic::Suited<T, kgen::atomic::is_any<T, unsigned short>>::Type expected,
    kgen::atomic::Plain<T> desired, None...)
{
    return kgen::atomic::compare_exchange(address, expected, desired);
}

/* What is atomic for the device is atomic for a block. */
#define KGEN_BLOCK_ATOMIC(name)                                                                    \
    template <class T, class... None>                                                              \
    __device__ __forceinline__ T (name##_block)(T *address, kgen::atomic::Plain<T> value, None...) \
    {                                                                                              \
        return name(address, value);                                                               \
    }
KGEN_BLOCK_ATOMIC(atomicAdd)
KGEN_BLOCK_ATOMIC(atomicSub)
KGEN_BLOCK_ATOMIC(atomicMin)
KGEN_BLOCK_ATOMIC(atomicMax)
KGEN_BLOCK_ATOMIC(atomicAnd)
KGEN_BLOCK_ATOMIC(atomicOr)
KGEN_BLOCK_ATOMIC(atomicXor)
KGEN_BLOCK_ATOMIC(atomicExch)
KGEN_BLOCK_ATOMIC(atomicInc)
KGEN_BLOCK_ATOMIC(atomicDec)
#undef KGEN_BLOCK_ATOMIC

template <class T, class... None>
__device__ __forceinline__ T (atomicCAS_block)(T *address, kgen::atomic::Plain<T> expected,
                                               kgen::atomic::Plain<T> desired, None...)
{
    return atomicCAS(address, expected, desired);
}
/* clang-format on */

#endif

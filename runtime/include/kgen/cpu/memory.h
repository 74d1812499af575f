/* CUDA's atomics, fences and loads and stores with cache hints, for the cpu backend. Part of
 * spellings.h.
 *
 * None needs a fiber, but those that a thread could wait with count as polls (see steps.h). They
 * are templates, so a program's own overloads take priority. Atomics are sequentially consistent,
 * which is more than CUDA promises, because ThreadSanitizer cannot follow the fences that programs
 * put around them. */
#ifndef KGEN_CPU_MEMORY_H
#define KGEN_CPU_MEMORY_H

#include <kgen/cpu/steps.h>

namespace kgen::cpu
{

template <class T> struct Same {
    using Type = T;
};

/* An operand converts to the type of the memory, as with CUDA's plain overloads. */
template <class T> using Operand = typename Same<T>::Type;

template <class T> __device__ inline T compare_and_swap(T *address, T expected, T value)
{
    __atomic_compare_exchange(address, &expected, &value, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
    return expected;
}

template <class T, class Change> __device__ inline T update(T *address, Change change)
{
    T old, changed;
    __atomic_load(address, &old, __ATOMIC_RELAXED);
    do
        changed = change(old);
    while (!__atomic_compare_exchange(address, &old, &changed, true, __ATOMIC_SEQ_CST,
                                      __ATOMIC_RELAXED));
    return old;
}

/* Integers wrap around, and need no retry. */
template <class T> __device__ inline auto add(T *address, T value, int) -> decltype(T(value % 2))
{
    return __atomic_fetch_add(address, value, __ATOMIC_SEQ_CST);
}

template <class T> __device__ inline T add(T *address, T value, long)
{
    return cpu::update(address, [value](T old) { return T(old + value); });
}

} // namespace kgen::cpu

#define KGEN_DEFINE(name, expression)                                                              \
    template <class T>                                                                             \
    __device__ inline T name(T *address, kgen::cpu::Operand<T> value, KGEN_SITE)                   \
    {                                                                                              \
        kgen_poll(site, address, sizeof(T));                                                       \
        return expression;                                                                         \
    }
#define KGEN_UPDATE(expression)                                                                    \
    kgen::cpu::update(address, [value]([[maybe_unused]] T old) { return T(expression); })
#define KGEN_ATOMICS(scope)                                                                        \
    KGEN_DEFINE(atomicAdd##scope, kgen::cpu::add(address, value, 0))                               \
    KGEN_DEFINE(atomicSub##scope, __atomic_fetch_sub(address, value, __ATOMIC_SEQ_CST))            \
    KGEN_DEFINE(atomicAnd##scope, __atomic_fetch_and(address, value, __ATOMIC_SEQ_CST))            \
    KGEN_DEFINE(atomicOr##scope, __atomic_fetch_or(address, value, __ATOMIC_SEQ_CST))              \
    KGEN_DEFINE(atomicXor##scope, __atomic_fetch_xor(address, value, __ATOMIC_SEQ_CST))            \
    KGEN_DEFINE(atomicExch##scope, (kgen_note_exchange(site, address), KGEN_UPDATE(value)))        \
    KGEN_DEFINE(atomicMin##scope, KGEN_UPDATE(value < old ? value : old))                          \
    KGEN_DEFINE(atomicMax##scope, KGEN_UPDATE(value > old ? value : old))                          \
    KGEN_DEFINE(atomicInc##scope, KGEN_UPDATE(old >= value ? 0 : old + 1))                         \
    KGEN_DEFINE(atomicDec##scope, KGEN_UPDATE(old == 0 || old > value ? value : old - 1))          \
    template <class T>                                                                             \
    __device__ inline T atomicCAS##scope(T *address, kgen::cpu::Operand<T> expected,               \
                                         kgen::cpu::Operand<T> value, KGEN_SITE)                   \
    {                                                                                              \
        kgen_poll(site, address, sizeof(T));                                                       \
        kgen_note_exchange(site, address);                                                         \
        return kgen::cpu::compare_and_swap(address, expected, value);                              \
    }
KGEN_ATOMICS()
KGEN_ATOMICS(_block)
KGEN_ATOMICS(_system)
#undef KGEN_ATOMICS
#undef KGEN_UPDATE
#undef KGEN_DEFINE

/* Code for lockstep warps writes a fence between the steps of a reduction, so it is a step. A
 * block's threads share one host thread, so only the compiler could reorder their accesses. */
__device__ inline void __threadfence_block(KGEN_SITE)
{
    kgen_poll(site, nullptr, 0);
    kgen_warp_step(0, site);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

__device__ inline void __threadfence(KGEN_SITE)
{
    __threadfence_block(site);
    __sync_synchronize();
}

__device__ inline void __threadfence_system(KGEN_SITE)
{
    __threadfence(site);
}

#define KGEN_LOAD(name)                                                                            \
    template <class T> __device__ inline T name(const T *address)                                  \
    {                                                                                              \
        return *address;                                                                           \
    }
KGEN_LOAD(__ldg)
KGEN_LOAD(__ldca)
KGEN_LOAD(__ldcs)
KGEN_LOAD(__ldlu)
#undef KGEN_LOAD

/* These bypass a multiprocessor's cache, and programs poll with them: each call reads afresh. */
#define KGEN_FRESH_LOAD(name)                                                                      \
    template <class T> __device__ inline T name(const T *address, KGEN_SITE)                       \
    {                                                                                              \
        kgen_poll(site, address, sizeof(T));                                                       \
        __atomic_signal_fence(__ATOMIC_SEQ_CST);                                                   \
        return *address;                                                                           \
    }
KGEN_FRESH_LOAD(__ldcg)
KGEN_FRESH_LOAD(__ldcv)
#undef KGEN_FRESH_LOAD

#define KGEN_STORE(name)                                                                           \
    template <class T> __device__ inline void name(T *address, kgen::cpu::Operand<T> value)        \
    {                                                                                              \
        *address = value;                                                                          \
    }
KGEN_STORE(__stwb)
KGEN_STORE(__stcg)
KGEN_STORE(__stcs)
KGEN_STORE(__stwt)
#undef KGEN_STORE

#endif

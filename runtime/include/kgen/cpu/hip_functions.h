/* The device functions that only HIP has, for the cpu backend. Part of spellings.h.
 *
 * They are templates, so a version that a program defines for CUDA takes priority. */
#ifndef KGEN_CPU_HIP_FUNCTIONS_H
#define KGEN_CPU_HIP_FUNCTIONS_H

#include <kgen/cpu/memory.h>
#include <kgen/cpu/sync.h>

template <int = 0> KGEN_DEVICE_INLINE unsigned __lane_id()
{
    return unsigned(kgen::device::lane_in_warp());
}

template <int = 0> KGEN_DEVICE_INLINE unsigned long long __ballot64(int predicate, KGEN_SITE)
{
    return __ballot(predicate, site);
}

template <class T> KGEN_DEVICE_INLINE unsigned long long __match_any(T value, KGEN_SITE)
{
    return kgen::cpu::match_any(__func__, site, kgen::cpu::ActiveLanes(), value);
}

template <class T> KGEN_DEVICE_INLINE unsigned long long __match_all(T value, int *same, KGEN_SITE)
{
    return kgen::cpu::match_all(__func__, site, kgen::cpu::ActiveLanes(), value, same);
}

/* On AMD these choose between an instruction and a loop. */
#define KGEN_ATOMIC(name, plain)                                                                   \
    template <class T>                                                                             \
    __device__ inline T name(T *address, kgen::cpu::Operand<T> value, KGEN_SITE)                   \
    {                                                                                              \
        return plain(address, value, site);                                                        \
    }
KGEN_ATOMIC(unsafeAtomicAdd, atomicAdd)
KGEN_ATOMIC(unsafeAtomicMin, atomicMin)
KGEN_ATOMIC(unsafeAtomicMax, atomicMax)
KGEN_ATOMIC(safeAtomicAdd, atomicAdd)
KGEN_ATOMIC(safeAtomicMin, atomicMin)
KGEN_ATOMIC(safeAtomicMax, atomicMax)
#undef KGEN_ATOMIC

template <int = 0> __device__ inline void atomicAddNoRet(float *address, float value, KGEN_SITE)
{
    atomicAdd(address, value, site);
}

/* `width` bits, from bit `offset` on. Both count modulo the size of the type. */
template <int = 0>
__device__ inline unsigned __bitextract_u32(unsigned bits, unsigned offset, unsigned width)
{
    return bits >> offset % 32 & ((1U << width % 32) - 1);
}

template <int = 0>
__device__ inline uint64_t __bitextract_u64(uint64_t bits, unsigned offset, unsigned width)
{
    return bits >> offset % 64 & ((1ULL << width % 64) - 1);
}

#endif

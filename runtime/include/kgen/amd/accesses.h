/* Loads, stores and updates that other blocks and the host can see at once, for CUDA's cache hints
 * and the atomics that HIP lacks. They use only built-ins that a host compiler has too, so the
 * tests run them on the emulator. */
#ifndef KGEN_AMD_ACCESSES_H
#define KGEN_AMD_ACCESSES_H

#include <kgen/device/atomics.h>

namespace kgen::coherent
{

/* The largest unit that a T's alignment allows. */
template <class T> struct Pieces {
    using Bits = atomic::Bits<char[alignof(T)]>;
    using Piece __attribute__((__may_alias__)) = Bits;
    static constexpr size_t count = sizeof(T) / sizeof(Bits);
};

/* An atomic access goes past the compute unit's cache. */
template <class T> KGEN_ATOMIC_INLINE T load(const T *address)
{
    typename Pieces<T>::Bits pieces[Pieces<T>::count];
    for (size_t n = 0; n < Pieces<T>::count; n++)
        pieces[n] = __atomic_load_n(
            reinterpret_cast<const typename Pieces<T>::Piece *>(address) + n, __ATOMIC_RELAXED);
    T value;
    __builtin_memcpy(static_cast<void *>(&value), pieces, sizeof value);
    return value;
}

template <class T> KGEN_ATOMIC_INLINE void store(T *address, const T &value)
{
    typename Pieces<T>::Bits pieces[Pieces<T>::count];
    __builtin_memcpy(pieces, &value, sizeof value);
    for (size_t n = 0; n < Pieces<T>::count; n++)
        __atomic_store_n(reinterpret_cast<typename Pieces<T>::Piece *>(address) + n, pieces[n],
                         __ATOMIC_RELAXED);
}

/* Stores change(old) atomically for the whole system, and returns old. */
template <class T, class Change> KGEN_ATOMIC_INLINE T update(T *address, Change change)
{
    using Word = atomic::Bits<T>;
    auto *word = reinterpret_cast<typename Pieces<Word>::Piece *>(address);
    for (Word old = __atomic_load_n(word, __ATOMIC_RELAXED);;) {
        T value;
        __builtin_memcpy(static_cast<void *>(&value), &old, sizeof value);
        if (__atomic_compare_exchange_n(word, &old, atomic::same_bits<Word>(T(change(value))),
                                        false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return value;
    }
}

} // namespace kgen::coherent

#endif

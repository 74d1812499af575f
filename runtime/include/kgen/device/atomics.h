/* Atomic operations for NVIDIA, AMD and the host. Part of <kgen/device.h>. Each returns the old
 * value:
 *
 *   const int slot = kgen_atomic_add(&count, 1);
 *
 * kgen_atomic_add, _min, _max, _exchange and _compare_exchange take 32- and 64-bit integers, float
 * and double. kgen_atomic_and, _or and _xor take the integers.
 *
 * Each machine defines a load, a store, a compare-and-swap, and the operations that it has
 * instructions for. The others are compare-and-swap loops. They compare bits, not values, so that
 * the loop also ends for a NaN. On a device the memory order is relaxed. On the host it is
 * sequentially consistent: <kgen/cpu/memory.h> says why. */
#ifndef KGEN_DEVICE_ATOMICS_H
#define KGEN_DEVICE_ATOMICS_H

#include <kgen/target.h>

/* A function with `#pragma omp atomic` in it may have callers on the host as well. */
#define KGEN_ATOMIC_INLINE __host__ __device__ __forceinline__

/* A loop may be waiting for another thread, so the emulator must get the chance to run that one. */
#if defined(KGEN_ON_HOST)
#define KGEN_AND_SITE , KGEN_SITE
#define KGEN_COUNT_AS_POLL(address) kgen_poll(site, address, sizeof *(address))
#else
#define KGEN_AND_SITE
#define KGEN_COUNT_AS_POLL(address)
#endif

namespace kgen::atomic
{

enum class Operation { add, min, max, bit_and, bit_or, bit_xor, exchange };

template <class T> struct Unqualified {
    using Type = T;
};
template <class T> struct Unqualified<const T> : Unqualified<T> {
};
template <class T> struct Unqualified<volatile T> : Unqualified<T> {
};
template <class T> struct Unqualified<const volatile T> : Unqualified<T> {
};
template <class T> using Plain = typename Unqualified<T>::Type;

template <bool Condition, class A, class B> struct Choice : Unqualified<A> {
};
template <class A, class B> struct Choice<false, A, B> : Unqualified<B> {
};
template <bool Condition, class A, class B> using Either = typename Choice<Condition, A, B>::Type;

template <class T, class... List> constexpr bool is_any = (is_any<T, List> || ...);
template <class T, class U> inline constexpr bool is_any<T, U> = false;
template <class T> inline constexpr bool is_any<T, T> = true;
template <class T> constexpr bool is_real = is_any<T, float, double>;
template <class T> constexpr bool is_signed = is_any<T, int, long, long long, wchar_t>;
template <class T>
constexpr bool is_whole =
    is_signed<T> || is_any<T, unsigned, unsigned long, unsigned long long, char32_t>;

template <class T>
using Bits = Either<(sizeof(T) > 2), Either<sizeof(T) == 4, unsigned, unsigned long long>,
                    Either<sizeof(T) == 2, unsigned short, unsigned char>>;

template <class To, class From> KGEN_ATOMIC_INLINE To same_bits(From from)
{
    To to;
    __builtin_memcpy(&to, &from, sizeof to);
    return to;
}

template <Operation Op, class T> KGEN_ATOMIC_INLINE T combine(T old, T value)
{
    // NOLINTBEGIN(misc-redundant-expression): only a NaN differs from itself, and it wins
    if constexpr (Op == Operation::add)
        return is_real<T> ? old + value : T(Bits<T>(old) + Bits<T>(value));
    else if constexpr (Op == Operation::min)
        return value < old || value != value ? value : old;
    else if constexpr (Op == Operation::max)
        return old < value || value != value ? value : old;
    else if constexpr (Op == Operation::bit_and)
        return old & value;
    else if constexpr (Op == Operation::bit_or)
        return old | value;
    else if constexpr (Op == Operation::bit_xor)
        return old ^ value;
    else
        return value;
    // NOLINTEND(misc-redundant-expression)
}

#if defined(KGEN_ON_NVIDIA) && defined(__CUDA_ARCH__)

/* Atomics may not touch a thread's own variables, which need none. */
KGEN_ATOMIC_INLINE bool is_private(const void *address)
{
    return __isLocal(address);
}

KGEN_ATOMIC_INLINE void fence()
{
    __threadfence();
}

/* Returns the same address, in a form that nvcc cannot take for a local variable's. Otherwise nvcc
 * warns of an atomic on a local variable, although that code never runs. */
template <class T> KGEN_ATOMIC_INLINE T *not_private(T *address)
{
    if (__isGlobal(address))
        return static_cast<T *>(__cvta_global_to_generic(__cvta_generic_to_global(address)));
    if (__isShared(address))
        return static_cast<T *>(__cvta_shared_to_generic(__cvta_generic_to_shared(address)));
    asm("" : "+l"(address));
    return address;
}

template <class Word> KGEN_ATOMIC_INLINE Word swap_word(Word *address, Word expected, Word desired)
{
    return ::atomicCAS(not_private(address), expected, desired);
}

template <Operation Op, class T>
constexpr bool has_instruction = is_whole<T> ||
                                 (Op == Operation::add && (sizeof(T) == 4 || __CUDA_ARCH__ >= 600));

template <Operation Op, class T> KGEN_ATOMIC_INLINE T instruction(T *address, T value)
{
    constexpr bool has_sign = is_signed<T> && (Op == Operation::min || Op == Operation::max);
    using Word =
        Either<is_real<T>, T, Either<has_sign, Either<sizeof(T) == 4, int, long long>, Bits<T>>>;
    Word *word = not_private(reinterpret_cast<Word *>(address));
    if constexpr (Op == Operation::add)
        return T(::atomicAdd(word, Word(value)));
    else if constexpr (Op == Operation::min)
        return T(::atomicMin(word, Word(value)));
    else if constexpr (Op == Operation::max)
        return T(::atomicMax(word, Word(value)));
    else if constexpr (Op == Operation::bit_and)
        return T(::atomicAnd(word, Word(value)));
    else if constexpr (Op == Operation::bit_or)
        return T(::atomicOr(word, Word(value)));
    else if constexpr (Op == Operation::bit_xor)
        return T(::atomicXor(word, Word(value)));
    else
        return T(::atomicExch(word, Word(value)));
}

template <class T> KGEN_ATOMIC_INLINE T load(const T *address)
{
    return *static_cast<const volatile T *>(address);
}

template <class T> KGEN_ATOMIC_INLINE void store(T *address, T value)
{
    *static_cast<volatile T *>(address) = value;
}

#else

#if defined(KGEN_ON_AMD) && defined(__HIP_DEVICE_COMPILE__)
#define KGEN_ATOMIC_BUILTIN(on_amd, on_host, ...)                                                  \
    __hip_atomic_##on_amd(__VA_ARGS__, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)

KGEN_ATOMIC_INLINE bool is_private(const void *address)
{
    return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)address);
}

KGEN_ATOMIC_INLINE void fence()
{
    __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent");
}

template <class Word> KGEN_ATOMIC_INLINE Word swap_word(Word *address, Word expected, Word desired)
{
    KGEN_ATOMIC_BUILTIN(compare_exchange_strong, , address, &expected, desired, __ATOMIC_RELAXED);
    return expected;
}

template <Operation Op, class T>
constexpr bool has_instruction = is_whole<T> || Op == Operation::add;
#else
#define KGEN_ATOMIC_BUILTIN(on_amd, on_host, ...) __atomic_##on_host(__VA_ARGS__, __ATOMIC_SEQ_CST)

KGEN_ATOMIC_INLINE bool is_private(const void *)
{
    return false;
}

KGEN_ATOMIC_INLINE void fence() {}

template <class Word> KGEN_ATOMIC_INLINE Word swap_word(Word *address, Word expected, Word desired)
{
    __atomic_compare_exchange_n(address, &expected, desired, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
    return expected;
}

template <Operation Op, class T>
constexpr bool has_instruction = Op != Operation::min &&Op != Operation::max &&is_whole<T>;
#endif

template <Operation Op, class T> KGEN_ATOMIC_INLINE T instruction(T *address, T value)
{
    if constexpr (Op == Operation::add)
        return KGEN_ATOMIC_BUILTIN(fetch_add, fetch_add, address, value);
    else if constexpr (Op == Operation::bit_and)
        return KGEN_ATOMIC_BUILTIN(fetch_and, fetch_and, address, value);
    else if constexpr (Op == Operation::bit_or)
        return KGEN_ATOMIC_BUILTIN(fetch_or, fetch_or, address, value);
    else if constexpr (Op == Operation::bit_xor)
        return KGEN_ATOMIC_BUILTIN(fetch_xor, fetch_xor, address, value);
    else if constexpr (Op == Operation::min)
        return KGEN_ATOMIC_BUILTIN(fetch_min, fetch_min, address, value);
    else if constexpr (Op == Operation::max)
        return KGEN_ATOMIC_BUILTIN(fetch_max, fetch_max, address, value);
    else
        return KGEN_ATOMIC_BUILTIN(exchange, exchange_n, address, value);
}

template <class T> KGEN_ATOMIC_INLINE T load(const T *address)
{
    return same_bits<T>(KGEN_ATOMIC_BUILTIN(load, load_n, (const Bits<T> *)address));
}

template <class T> KGEN_ATOMIC_INLINE void store(T *address, T value)
{
    KGEN_ATOMIC_BUILTIN(store, store_n, (Bits<T> *)address, same_bits<Bits<T>>(value));
}

#undef KGEN_ATOMIC_BUILTIN
#endif

/* A GPU's compare-and-swap has at least 32 bits, so this swaps the whole word around a narrower
 * value. */
template <class Part> KGEN_ATOMIC_INLINE Part swap_part(Part *address, Part expected, Part desired)
{
    const size_t place = reinterpret_cast<size_t>(address) % sizeof(unsigned);
    unsigned *word = reinterpret_cast<unsigned *>(reinterpret_cast<char *>(address) - place);
    const size_t shift = 8 * place;
    for (unsigned old = atomic::load(word);;) {
        if (Part(old >> shift) != expected)
            return Part(old >> shift);
        const unsigned seen = swap_word(word, old, old ^ unsigned(expected ^ desired) << shift);
        if (seen == old)
            return expected;
        old = seen;
    }
}

template <class T> KGEN_ATOMIC_INLINE bool have_same_bits(T a, T b)
{
    return same_bits<Bits<T>>(a) == same_bits<Bits<T>>(b);
}

template <class T> KGEN_ATOMIC_INLINE T compare_exchange(T *address, T expected, T desired)
{
    if (is_private(address)) {
        const T old = *address;
        *address = atomic::have_same_bits(old, expected) ? desired : old;
        return old;
    }
    using Word = Bits<T>;
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
    if constexpr (sizeof(T) < sizeof(unsigned))
        return same_bits<T>(
            swap_part((Word *)address, same_bits<Word>(expected), same_bits<Word>(desired)));
    else
#endif
        return same_bits<T>(
            swap_word((Word *)address, same_bits<Word>(expected), same_bits<Word>(desired)));
}

/* Stores change(old), and returns old. */
template <class T, class Change> KGEN_ATOMIC_INLINE T update(T *address, Change change)
{
    for (T old = atomic::load(address);;) {
        const T changed = change(old);
        const T seen = atomic::have_same_bits(changed, old)
                           ? old
                           : atomic::compare_exchange(address, old, changed);
        if (atomic::have_same_bits(seen, old))
            return old;
        old = seen;
    }
}

template <Operation Op, class T> KGEN_ATOMIC_INLINE T apply(T *address, T value)
{
    if (is_private(address)) {
        const T old = *address;
        *address = atomic::combine<Op>(old, value);
        return old;
    }
    if constexpr (Op == Operation::exchange && sizeof(T) >= sizeof(unsigned))
        return same_bits<T>(instruction<Op>((Bits<T> *)address, same_bits<Bits<T>>(value)));
    else if constexpr (has_instruction<Op, T>)
        return instruction<Op>(address, value);
    else
        return atomic::update(address, [value](T old) { return atomic::combine<Op>(old, value); });
}

/* The public functions exist only for the types that suit them. */
template <class T, bool Suits> struct Suited {
};
template <class T> struct Suited<T, true> : Unqualified<T> {
};
template <class T> using Integer = typename Suited<T, is_whole<T>>::Type;
template <class T> using Number = typename Suited<T, is_whole<T> || is_real<T>>::Type;

} // namespace kgen::atomic

#define KGEN_DEFINE_ATOMIC(name, operation, Kind)                                                  \
    template <class T>                                                                             \
    __device__ __forceinline__ T name(volatile T *address,                                         \
                                      kgen::atomic::Kind<T> value KGEN_AND_SITE)                   \
    {                                                                                              \
        KGEN_COUNT_AS_POLL(address);                                                               \
        return kgen::atomic::apply<kgen::atomic::Operation::operation>(const_cast<T *>(address),   \
                                                                       value);                     \
    }
KGEN_DEFINE_ATOMIC(kgen_atomic_add, add, Number)
KGEN_DEFINE_ATOMIC(kgen_atomic_min, min, Number)
KGEN_DEFINE_ATOMIC(kgen_atomic_max, max, Number)
KGEN_DEFINE_ATOMIC(kgen_atomic_and, bit_and, Integer)
KGEN_DEFINE_ATOMIC(kgen_atomic_or, bit_or, Integer)
KGEN_DEFINE_ATOMIC(kgen_atomic_xor, bit_xor, Integer)
KGEN_DEFINE_ATOMIC(kgen_atomic_exchange, exchange, Number)
#undef KGEN_DEFINE_ATOMIC

template <class T>
__device__ __forceinline__ T
kgen_atomic_compare_exchange(volatile T *address, kgen::atomic::Number<T> expected,
                             kgen::atomic::Number<T> desired KGEN_AND_SITE)
{
    KGEN_COUNT_AS_POLL(address);
    return kgen::atomic::compare_exchange(const_cast<T *>(address), expected, desired);
}

#endif

/* What the generator inserts into a statement under `#pragma omp atomic`. The statement keeps its
 * own text, and its variable x becomes an object whose operators are atomic:
 *
 *     v = x += e;            v = KGEN_ATOMIC(as_written, 0, x) += e;
 *     x = e - x;             KGEN_ATOMIC(as_written, 0, x).kgen_on_right() -= e KGEN_DROP(- x);
 *     { v = x; x++; }        { v = KGEN_DROP(x;) KGEN_ATOMIC(before, 0, x)++; }
 *     if (x < e) x = e;      KGEN_RETRY(0, x) if (KGEN_TRIAL(x) < e) KGEN_TRIAL(x) = e;
 *
 * The last form runs the statement on a copy of x, until it can swap the result in. */
#ifndef KGEN_WRAPPER_OMP_ATOMIC_H
#define KGEN_WRAPPER_OMP_ATOMIC_H

#include <kgen/device/atomics.h>

namespace kgen::atomic
{

/* Which value of x an update gives. */
enum class Yields { as_written, before, after };

/* A fence at the start and the end of its lifetime, for a clause such as seq_cst. */
template <bool IsOrdered> struct Ordering {
    KGEN_ATOMIC_INLINE Ordering()
    {
        if (IsOrdered)
            fence();
    }
    KGEN_ATOMIC_INLINE ~Ordering()
    {
        if (IsOrdered)
            fence();
    }
};

/* An atomic instruction takes an operand of x's own type. This says whether the result is still the
 * statement's if the operand is converted to that type first. */
template <class T, class E> KGEN_ATOMIC_INLINE bool can_convert_first(E value)
{
    using Common = decltype(T() + value);
    if constexpr (is_whole<T>)
        return is_whole<Common>;
    else if constexpr (is_any<Common, double>)
        return sizeof(T) == sizeof(double) || double(T(value)) == value;
    else
        return is_any<Common, T>;
}

// NOLINTBEGIN(bugprone-macro-parentheses,misc-unconventional-assign-operator)
template <class T, Yields Y, bool IsOrdered, bool IsOnRight = false> struct Location {
    T *address;

    KGEN_ATOMIC_INLINE Location<T, Y, IsOrdered, true> kgen_on_right() const { return {address}; }

    KGEN_ATOMIC_INLINE T kgen_read() const
    {
        const Ordering<IsOrdered> ordering;
        return atomic::load(address);
    }

    KGEN_ATOMIC_INLINE T operator=(T value) const
    {
        const Ordering<IsOrdered> ordering;
        if constexpr (Y == Yields::before && sizeof(T) < sizeof(unsigned))
            value = atomic::update(address, [value](T) { return value; });
        else if constexpr (Y == Yields::before)
            value = atomic::apply<Operation::exchange>(address, value);
        else
            atomic::store(address, value);
        return value;
    }

/* `instruction` is an Operation, and `sign` makes a subtraction into an addition. */
#define KGEN_DEFINE_UPDATE(op, has_instruction, instruction, sign)                                 \
    template <Yields Gives = Y, class E> KGEN_ATOMIC_INLINE T operator op##=(E value) const        \
    {                                                                                              \
        const Ordering<IsOrdered> ordering;                                                        \
        const auto change = [value](T old) {                                                       \
            if constexpr (IsOnRight)                                                               \
                return T(value op old);                                                            \
            else                                                                                   \
                return T(old op value);                                                            \
        };                                                                                         \
        const auto result = [change](T old) {                                                      \
            return Gives == Yields::before ? old : change(old);                                    \
        };                                                                                         \
        if constexpr ((has_instruction) && (is_whole<T> || is_real<T>)) {                          \
            using Operand = Either<is_real<T>, T, Bits<T>>;                                        \
            if (can_convert_first<T>(value))                                                       \
                return result(atomic::apply<Operation::instruction>(                               \
                    address, T(Operand(sign) * Operand(value))));                                  \
        }                                                                                          \
        return result(atomic::update(address, change));                                            \
    }
    KGEN_DEFINE_UPDATE(+, true, add, 1)
    KGEN_DEFINE_UPDATE(-, !IsOnRight, add, -1)
    KGEN_DEFINE_UPDATE(&, true, bit_and, 1)
    KGEN_DEFINE_UPDATE(|, true, bit_or, 1)
    KGEN_DEFINE_UPDATE(^, true, bit_xor, 1)
    KGEN_DEFINE_UPDATE(*, false, add, 1)
    KGEN_DEFINE_UPDATE(/, false, add, 1)
    KGEN_DEFINE_UPDATE(%, false, add, 1)
    KGEN_DEFINE_UPDATE(<<, false, add, 1)
    KGEN_DEFINE_UPDATE(>>, false, add, 1)
#undef KGEN_DEFINE_UPDATE

    static constexpr Yields postfix = Y == Yields::after ? Y : Yields::before;
    KGEN_ATOMIC_INLINE T operator++() const
    {
        return *this += 1;
    }
    KGEN_ATOMIC_INLINE T operator--() const
    {
        return *this -= 1;
    }
    KGEN_ATOMIC_INLINE T operator++(int) const
    {
        return operator+=<postfix>(1);
    }
    KGEN_ATOMIC_INLINE T operator--(int) const
    {
        return operator-=<postfix>(1);
    }
};
// NOLINTEND(bugprone-macro-parentheses,misc-unconventional-assign-operator)

template <class Reference, bool IsOrdered> struct Retry;

template <class Qualified, bool IsOrdered> struct Retry<Qualified &, IsOrdered> {
    using T = Plain<Qualified>;
    Ordering<IsOrdered> ordering;
    T *address = nullptr;
    T old{}, trial{};
    bool kgen_is_done = false;

    KGEN_ATOMIC_INLINE T &kgen_trial(Qualified &variable KGEN_AND_SITE)
    {
        if (!address) {
            KGEN_COUNT_AS_POLL(&variable);
            address = const_cast<T *>(&variable);
            trial = old = atomic::load(address);
        }
        return trial;
    }

    KGEN_ATOMIC_INLINE bool kgen_commit()
    {
        if (!address || atomic::have_same_bits(trial, old))
            return true;
        const T expected = old;
        trial = old = atomic::compare_exchange(address, expected, trial);
        return atomic::have_same_bits(old, expected);
    }
};

} // namespace kgen::atomic

/* The user's macros are in force where these names are used, so each starts with kgen_. */
inline constexpr kgen::atomic::Yields kgen_as_written = kgen::atomic::Yields::as_written,
                                      kgen_before = kgen::atomic::Yields::before,
                                      kgen_after = kgen::atomic::Yields::after;

template <kgen::atomic::Yields Y, bool IsOrdered, class T>
KGEN_ATOMIC_INLINE kgen::atomic::Location<kgen::atomic::Plain<T>, Y, IsOrdered>
kgen_locate(T &variable KGEN_AND_SITE)
{
    KGEN_COUNT_AS_POLL(&variable);
    return {const_cast<kgen::atomic::Plain<T> *>(&variable)};
}

template <class Reference, bool IsOrdered>
using kgen_retry_of = kgen::atomic::Retry<Reference, IsOrdered>;

/* See generator/clang/own_copies.h. GCC would reject it on a recursive function. */
#if defined(__clang__)
#define KGEN_INLINE_FOR_CLANG __attribute__((__always_inline__))
#else
#define KGEN_INLINE_FOR_CLANG
#endif

#define KGEN_DROP(...)
#define KGEN_ATOMIC(yields, is_ordered, ...) kgen_locate<kgen_##yields, is_ordered>(__VA_ARGS__)
#define KGEN_RETRY(is_ordered, ...)                                                                \
    for (kgen_retry_of<decltype((__VA_ARGS__)), is_ordered> kgen_retry; !kgen_retry.kgen_is_done;  \
         kgen_retry.kgen_is_done = kgen_retry.kgen_commit())
#define KGEN_TRIAL(...) kgen_retry.kgen_trial(__VA_ARGS__)

#endif

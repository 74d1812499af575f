/* The accumulators of a kernel's reductions, and kgen::call(), which calls the user's function.
 *
 *   operation   a struct with a `type`, start(), which stores the identity, and merge()
 *   totals      a thread's running values, one for each reduction: an `accumulators`
 *   results     the pointers where the final values go
 *
 * Each call gets fresh accumulators at the identity, which are then merged into the totals. A
 * kernel without reductions has an empty set of them, so the same code serves both. */
#ifndef KGEN_WRAPPER_TOTALS_H
#define KGEN_WRAPPER_TOTALS_H

#include <kgen/wrapper/tiling.h>

namespace kgen
{

template <class T> static constexpr bool is_floating = T(0.5) > T(0) && T(0.5) < T(1);
template <class T> static constexpr bool is_signed = T(-1) < T(1) && T(-1) != T(1);

template <class T> KGEN_DEVICE_INLINE T largest()
{
    if constexpr (is_floating<T>)
        return T(__builtin_huge_valf());
    else if constexpr (is_signed<T>)
        return T((T(1) << (8 * sizeof(T) - 2)) - 1 + (T(1) << (8 * sizeof(T) - 2)));
    else
        return T(-1);
}

template <class T> KGEN_DEVICE_INLINE T smallest()
{
    if constexpr (is_signed<T>)
        return T(-largest<T>() - !is_floating<T>);
    else
        return T(0);
}

template <class T> KGEN_DEVICE_INLINE bool is_nan(T value)
{
    return is_floating<T> && value != value; // NOLINT(misc-redundant-expression)
}

template <class T> KGEN_DEVICE_INLINE T product(T a, T b)
{
    return T(a * b);
}

KGEN_DEVICE_INLINE bool product(bool a, bool b)
{
    return a && b;
}

#define KGEN_OPERATION(name, identity, merged)                                                     \
    template <class T> struct name {                                                               \
        using type = T;                                                                            \
        static __device__ __forceinline__ void start(T *total) { *total = identity; }              \
        static __device__ __forceinline__ void merge(T *total, const T *other)                     \
        {                                                                                          \
            const T a = *total;                                                                    \
            const T b = *other;                                                                    \
            *total = T(merged);                                                                    \
        }                                                                                          \
    }
KGEN_OPERATION(add, T(0), a + b);
KGEN_OPERATION(multiply, T(1), product(a, b));
KGEN_OPERATION(minimum, largest<T>(), ((b < a) | is_nan(b)) ? b : a);
KGEN_OPERATION(maximum, smallest<T>(), ((b > a) | is_nan(b)) ? b : a);
KGEN_OPERATION(bit_and, T(-1), (a & b));
KGEN_OPERATION(bit_or, T(0), a | b);
KGEN_OPERATION(bit_xor, T(0), a ^ b);
KGEN_OPERATION(logical_and, T(1), b != T(0) ? a : T(0));
KGEN_OPERATION(logical_or, T(0), b != T(0) ? T(1) : a);
#undef KGEN_OPERATION

/* An operation on a half type, whose totals are floats. */
template <template <class> class Operation, class Half> struct in_float : Operation<float> {
};

/* Unlike adding 0, adding -0 changes no number, so a compiler leaves it out. */
template <class Half> struct in_float<add, Half> : add<float> {
    static __device__ __forceinline__ void start(float *total) { *total = -0.0f; }
};

/* The `Length` totals of reduce(op: p[0:Length]). With `InPlace`, a call only combines into them,
 * so it gets the totals themselves. */
template <class Operation, int Length, bool InPlace> struct section {
    struct type {
        typename Operation::type of[Length];
    };

    static __device__ __forceinline__ void start(type *total)
    {
        for (int n = 0; n < Length; n++)
            Operation::start(&total->of[n]);
    }

    static __device__ __forceinline__ void merge(type *total, const type *other)
    {
        for (int n = 0; n < Length; n++)
            Operation::merge(&total->of[n], &other->of[n]);
    }
};

/* How an operation's total gets to the function, and to and from the results. pass_total() adds
 * the address of `Count` totals to the arguments, and hands those to `next`. */
template <class Operation> struct total_traits {
    using element = typename Operation::type;
    static constexpr bool is_in_place = false;

    template <int Count = 1, class Next, class... Arguments>
    static __device__ __forceinline__ void pass_total(element *total, Next &next,
                                                      Arguments &...arguments)
    {
        next.pass_to(arguments..., total);
    }

    static __device__ __forceinline__ void store(element *result, const element *total)
    {
        *result = *total;
    }

    static __device__ __forceinline__ void load(element *total, const element *result)
    {
        *total = *result;
    }
};

/* The function gets fresh halves, so that only its own contribution is rounded. */
template <template <class> class Operation, class Half>
struct total_traits<in_float<Operation, Half>> {
    using element = Half;
    static constexpr bool is_in_place = false;

    template <int Count = 1, class Next, class... Arguments>
    static __device__ __forceinline__ void pass_total(float *total, Next &next,
                                                      Arguments &...arguments)
    {
        float identity;
        Operation<float>::start(&identity);
        Half fresh[Count];
        for (Half &one : fresh)
            one = Half(identity);
        next.pass_to(arguments..., &fresh[0]);
        for (int n = 0; n < Count; n++) {
            const auto contribution = float(fresh[n]);
            Operation<float>::merge(&total[n], &contribution);
        }
    }

    /* Merging into the usual identity makes a sum of -0 into 0. */
    static __device__ __forceinline__ void store(Half *result, const float *total)
    {
        float value;
        Operation<float>::start(&value);
        Operation<float>::merge(&value, total);
        *result = Half(value);
    }

    static __device__ __forceinline__ void load(float *total, const Half *result)
    {
        *total = float(*result);
    }
};

template <class Operation, int Length, bool InPlace>
struct total_traits<section<Operation, Length, InPlace>> {
    using element = typename total_traits<Operation>::element;
    using type = typename section<Operation, Length, InPlace>::type;
    static constexpr bool is_in_place = InPlace;

    template <class Next, class... Arguments>
    static __device__ __forceinline__ void pass_total(type *total, Next &next,
                                                      Arguments &...arguments)
    {
        total_traits<Operation>::template pass_total<Length>(total->of, next, arguments...);
    }

    static __device__ __forceinline__ void store(element *result, const type *total)
    {
        for (int n = 0; n < Length; n++)
            total_traits<Operation>::store(&result[n], &total->of[n]);
    }

    static __device__ __forceinline__ void load(type *total, const element *result)
    {
        for (int n = 0; n < Length; n++)
            total_traits<Operation>::load(&total->of[n], &result[n]);
    }
};

/* One value for each operation, starting at its identity. */
template <class... Operations> struct accumulators {
    static constexpr bool is_empty = true;

    __device__ __forceinline__ void merge(const accumulators & /*other*/) {}

    /* Calls body(arguments..., the address of each value). */
    template <class Body, class... Arguments>
    __device__ __forceinline__ void pass_to(Body &body, const Arguments &...arguments)
    {
        body(arguments...);
    }
};

template <class Operation, class... Others>
struct accumulators<Operation, Others...> : accumulators<Others...> {
    static constexpr bool is_empty = false;

    /* In a union, so that the type needs no default constructor. */
    union {
        typename Operation::type value;
    };

    __device__ __forceinline__ accumulators() { Operation::start(&value); }

    __device__ __forceinline__ void merge(const accumulators &other)
    {
        Operation::merge(&value, &other.value);
        accumulators<Others...>::merge(other);
    }

    template <class Body, class... Arguments>
    __device__ __forceinline__ void pass_to(Body &body, const Arguments &...arguments)
    {
        total_traits<Operation>::pass_total(&value, static_cast<accumulators<Others...> &>(*this),
                                            body, arguments...);
    }
};

/* Gives a call fresh accumulators, and merges them into `totals` if the call `counts`: if it is in
 * the range, and made by lane 0. Where an operation works in place, a call that counts gets the
 * totals themselves. */
template <class Totals> struct call_accumulators {
    Totals &totals;
    bool counts;

    template <class Body, class... Arguments>
    __device__ __forceinline__ void pass_to(Body &body, const Arguments &...arguments)
    {
        body(arguments...);
    }
};

template <class Operation, class... Others>
struct call_accumulators<accumulators<Operation, Others...>> {
    accumulators<Operation, Others...> &totals;
    bool counts;

    union uninitialised_total {
        typename Operation::type value;
        __device__ __forceinline__ uninitialised_total() {} // NOLINT(modernize-use-equals-default)
    };

    template <class Body, class... Arguments>
    __device__ __forceinline__ void pass_to(Body &body, const Arguments &...arguments)
    {
        const bool is_in_place = total_traits<Operation>::is_in_place && counts;
        call_accumulators<accumulators<Others...>> others = {totals, counts};
        uninitialised_total fresh;
        if (!is_in_place)
            Operation::start(&fresh.value);
        total_traits<Operation>::pass_total(is_in_place ? &totals.value : &fresh.value, others,
                                            body, arguments...);
        if (counts && !is_in_place)
            Operation::merge(&totals.value, &fresh.value);
    }
};

/* Where the totals go. */
template <class... Operations> struct results {
    using totals = accumulators<>;
    static constexpr bool are_wanted = false;

    __device__ __forceinline__ void store(const totals & /*from*/) const {}
    __device__ __forceinline__ void load(totals & /*into*/) const {}
};

template <class Operation, class... Others> struct results<Operation, Others...> {
    using totals = accumulators<Operation, Others...>;
    using type = typename total_traits<Operation>::element;
    static constexpr bool are_wanted = true;

    type *result;
    results<Others...> others;

    template <class... Pointers>
    __device__ __forceinline__ explicit results(type *first, Pointers... rest)
        : result(first), others(rest...)
    {
    }

    __device__ __forceinline__ void store(const totals &from) const
    {
        total_traits<Operation>::store(result, &from.value);
        others.store(from);
    }

    __device__ __forceinline__ void load(totals &into) const
    {
        total_traits<Operation>::load(&into.value, result);
        others.load(into);
    }
};

/* Calls body(at, indices..., arrays..., accumulators...) for the index `ahead` of `first`, and adds
 * its contribution to `totals` if this call counts. Write `kgen::call` in full, because
 * argument-dependent lookup could also find a `call` of the user's. */
template <class... Index, int... Axis, class Totals, class Body, class... Arrays>
KGEN_DEVICE_INLINE void call(typed_axes<axis_of<Index, Axis>...> /*types*/, Body &body,
                             Totals &totals, const place &at, const kgen_piece &piece,
                             const offsets &first, const offsets &ahead, Arrays... arrays)
{
    if constexpr (Totals::is_empty) {
        body(at, index_of<Index, Axis, sizeof...(Axis)>(piece, first, ahead)..., arrays...);
    } else {
        call_accumulators<Totals> for_call = {totals, at.is_real && at.team.lane == 0};
        for_call.pass_to(body, at, index_of<Index, Axis, sizeof...(Axis)>(piece, first, ahead)...,
                         arrays...);
    }
}

} // namespace kgen

#endif

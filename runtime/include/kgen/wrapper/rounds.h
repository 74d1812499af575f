/* The iterations of a counted loop, and whether they may run at once. */
#ifndef KGEN_WRAPPER_ROUNDS_H
#define KGEN_WRAPPER_ROUNDS_H

#include <kgen/wrapper/copies.h>
#include <kgen/wrapper/totals.h>

namespace kgen
{

enum class loop_test { short_of, up_to, unequal };

template <bool IsWide> struct unsigned_of {
    using type = uint32_t;
};
template <> struct unsigned_of<true> {
    using type = uint64_t;
};

KGEN_DEVICE_INLINE point counter_at(int64_t value)
{
    point at = {};
    at.x = value;
    return at;
}

/* `size` bytes, which move by `stride` as the counter grows by 1. */
struct sweep {
    const unsigned char *start;
    int64_t stride, size;
};

/* Unsigned sums wrap, which gives the counter's true values. */
template <class Counter, bool Descends> struct rounds {
    using counter_type = Counter;
    using number = typename unsigned_of<(sizeof(Counter) > 4)>::type;

    Counter first, end;
    number step, count;
    bool is_serial = false;   /* an iteration may depend on an earlier one */
    bool has_overlap = false; /* within an iteration, so it must not run on a window */

    __device__ __forceinline__ Counter at(number round) const
    {
        return Counter(number(first) + round * step);
    }

    __device__ __forceinline__ Counter lowest() const { return Descends ? at(count - 1) : first; }

    template <class Pairs> __device__ __forceinline__ void compare(Pairs pairs)
    {
        if (count)
            pairs(counter_at(int64_t(lowest())));
    }

    /* The sweeps start at the lowest counter. */
    __device__ __forceinline__ void keep_apart(sweep a, sweep b, bool within_iteration)
    {
        const auto gap = uint64_t(number(Descends ? 0 - step : step));
        const auto distance = int64_t(uintptr_t(b.start) - uintptr_t(a.start));
        const auto a_moves = int64_t(uint64_t(a.stride) * gap * (count - 1));
        const auto b_moves = int64_t(uint64_t(b.stride) * gap * (count - 1));
        if (distance >= (a.stride > 0 ? a_moves : 0) - (b.stride < 0 ? b_moves : 0) + a.size ||
            distance <= (a.stride < 0 ? a_moves : 0) - (b.stride > 0 ? b_moves : 0) - b.size)
            return;
        const int64_t period = int64_t(uint64_t(a.stride < 0 ? -a.stride : a.stride) * gap);
        is_serial |=
            a.stride != b.stride || a.size - distance > period || b.size + distance > period;
        has_overlap |= within_iteration;
    }

    /* Whether a minimum or a maximum that starts as a NaN stays one is up to the iterations. */
    template <class T> __device__ __forceinline__ void start_extreme(const T &extreme)
    {
        is_serial |= is_nan(float(extreme));
    }

    /* So is whether a flag that starts as neither 0 nor 1 becomes one of them. */
    template <class T> __device__ __forceinline__ void start_flag(const T &flag)
    {
        is_serial |= flag != T(0) && flag != T(1);
    }
};

/* The limit is compared in the type that the loop's own test would use. As in that loop, the step
 * is computed only if there is an iteration. */
template <loop_test Test, bool Descends, class Counter, class Limit, class Step>
KGEN_DEVICE_INLINE rounds<Counter, Descends> count_rounds(Counter first, Limit limit, Step step_of)
{
    using common = decltype(first + limit);
    using wide = typename unsigned_of<(sizeof(common) > 4)>::type;
    using number = typename rounds<Counter, Descends>::number;
    const auto low = Descends ? common(limit) : common(first);
    const auto high = Descends ? common(first) : common(limit);
    const bool runs = Test == loop_test::unequal    ? low != high
                      : Test == loop_test::short_of ? low < high
                                                    : low <= high;
    const auto step = number(runs ? step_of() : Descends ? ~uint64_t(0) : 1);
    const wide last = wide(high) - wide(low) - (Test != loop_test::up_to);
    const auto count = number(runs ? last / wide(number(Descends ? 0 - step : step)) + 1 : 0);
    return {first, Counter(number(first) + count * step), step, count};
}

} // namespace kgen

#endif

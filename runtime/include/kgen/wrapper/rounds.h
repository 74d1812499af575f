/* The iterations of a lane loop, and whether they may run at the same time.
 *
 * A round is an iteration's number, from 0. `for (c = 10; c > 3; c -= 2)` has the rounds 0 to 3, in
 * which the counter is 10, 8, 6 and 4. Before the loop runs, its stores are compared with its other
 * accesses, in pairs. If two iterations may touch the same bytes, one lane runs the whole loop. */
#ifndef KGEN_WRAPPER_ROUNDS_H
#define KGEN_WRAPPER_ROUNDS_H

#include <kgen/wrapper/copies.h>
#include <kgen/wrapper/totals.h>

namespace kgen
{

/* The loop's condition: < or >; <= or >=; or !=. */
enum class loop_test { exclusive, inclusive, not_equal };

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
struct strided_access {
    const unsigned char *start;
    int64_t stride, size;
};

/* The arithmetic is unsigned and wraps round, so it is exact for a negative step too. */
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

    template <class Pairs> __device__ __forceinline__ void check_pairs(Pairs pairs)
    {
        if (count)
            pairs(counter_at(int64_t(lowest())));
    }

    /* `a` and `b` start at the lowest counter. With `within_iteration`, it also matters if a single
     * iteration touches the same bytes through both. */
    __device__ __forceinline__ void check_pair(strided_access a, strided_access b,
                                               bool within_iteration)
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

    /* If a minimum or a maximum starts as a NaN, the result depends on how the body compares. */
    template <class T> __device__ __forceinline__ void check_initial_extreme(const T &extreme)
    {
        is_serial |= is_nan(float(extreme));
    }

    /* If a flag starts as neither 0 nor 1, the result depends on how the body updates it. */
    template <class T> __device__ __forceinline__ void check_initial_flag(const T &flag)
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
    const bool runs = Test == loop_test::not_equal   ? low != high
                      : Test == loop_test::exclusive ? low < high
                                                     : low <= high;
    const auto step = number(runs ? step_of() : Descends ? ~uint64_t(0) : 1);
    const wide last = wide(high) - wide(low) - (Test != loop_test::inclusive);
    const auto count = number(runs ? last / wide(number(Descends ? 0 - step : step)) + 1 : 0);
    return {first, Counter(number(first) + count * step), step, count};
}

} // namespace kgen

#endif

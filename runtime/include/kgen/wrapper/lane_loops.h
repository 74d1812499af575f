/* A lane loop: its body is a lambda, which each lane calls for its share of the iterations.
 *
 * Lane 0's accumulators start with the values of the loop's variables, and the others' with the
 * identity. Where the arrays are aligned, the lanes take windows of adjacent iterations, a batch of
 * them at a time. The iterations before and after the windows are called on the arrays themselves.
 */
#ifndef KGEN_WRAPPER_LANE_LOOPS_H
#define KGEN_WRAPPER_LANE_LOOPS_H

#include <kgen/wrapper/members.h>
#include <kgen/wrapper/rounds.h>
#include <kgen/wrapper/windows.h>

/* Converts a bfloat16, which is the upper half of a float. In this form, a compiler can reuse in
 * one loop what another has computed from the same element. */
template <class Bfloat16> KGEN_DEVICE_INLINE float kgen_widened(const Bfloat16 &value)
{
    uint16_t halves[2] = {0, 0}; /* a shift would take two instructions for an odd element */
    float wide;
    __builtin_memcpy(halves + 1, &value, sizeof *halves);
    __builtin_memcpy(&wide, halves, sizeof wide);
    return wide;
}

namespace kgen
{

KGEN_DEVICE_INLINE bool is_within(int64_t value, int64_t low, int64_t high)
{
    return low <= value && value <= high;
}

KGEN_DEVICE_INLINE bool is_multiple(const volatile void *array, int64_t offset, unsigned unit)
{
    return (unsigned(uintptr_t(array)) + unsigned(offset)) % unit == 0;
}

/* The rounds that have run on windows. */
template <class Number> struct round_span {
    Number first, count;
};

struct no_windows {
    static constexpr bool exist = false;
};

/* Runs a loop's iterations on windows. `is_within` and `is_aligned` test the window's conditions.
 * `hold` loads the rows that stay in registers for the next loop, and `unpack` copies them to their
 * buffers. The last three callbacks are those of for_each_window(). A lane loads the arrays that
 * are not held for a group of windows at a time. */
template <unsigned Vector, int WarpGroup, int BlockGroup, class IsWithin, class IsAligned,
          class Hold, class Unpack, class Load, class OnWindow, class Store, size_t... Bytes>
struct loop_windows {
    static constexpr bool exist = true;
    template <class Lanes> static constexpr int group_of = Lanes::is_block ? BlockGroup : WarpGroup;

    IsWithin is_within;
    IsAligned is_aligned;
    Hold hold;
    Unpack unpack;
    Load load;
    OnWindow on_window;
    Store store;

    /* The lane's windows are `stride` iterations from each other, and `reach` is how far they may
     * lie from the first. It has at least `Sure` of them. */
    template <class Counter, int Batch, int Sure, int Group, class Totals, class Number>
    __device__ __forceinline__ void run_batch(Totals &totals, int64_t first, unsigned stride,
                                              Number reach, buffer<Bytes * Group> &&...buffers)
    {
        const auto start_of = [&](int window) { return counter_at(first + window * stride); };
        const auto has = [&](int window) { return window < Sure || window * stride < reach; };
        KGEN_UNROLL
        for (int window = 0; window < Batch; window++)
            if (has(window))
                hold(start_of(window), window, reach);
        KGEN_UNROLL
        for (int group = 0; group < Batch; group += Group) {
            KGEN_UNROLL
            for (int n = 0; n < Group; n++)
                if (has(group + n))
                    load(start_of(group + n), buffers.bytes + n * Bytes...);
            KGEN_UNROLL
            for (int n = 0; n < Group; n++) {
                if (!has(group + n))
                    return;
                unpack(group + n, buffers.bytes + n * Bytes...);
                KGEN_UNROLL
                for (int column = 0; column < int(Vector); column++)
                    totals.pass_to(on_window, place(),
                                   Counter(Counter(start_of(group + n).x) + column),
                                   window_cell{0, column}, buffers.bytes + n * Bytes...);
                store(0, start_of(group + n), buffers.bytes + n * Bytes...);
            }
        }
    }

    template <class Rounds> __device__ __forceinline__ bool is_allowed(const Rounds &rounds)
    {
        const auto lowest = int64_t(rounds.lowest());
        return !rounds.is_serial && !rounds.has_overlap && is_within(counter_at(lowest)) &&
               is_within(counter_at(lowest + int64_t(rounds.count - 1)));
    }

    /* Whether the loop is only whole windows: at most this many, and at least half as many. */
    template <class Rounds>
    __device__ __forceinline__ bool fits(const Rounds &rounds, unsigned windows)
    {
        const unsigned half = windows / 2 * Vector;
        return rounds.count % Vector == 0 && rounds.count - half <= half && is_allowed(rounds) &&
               is_aligned(counter_at(int64_t(rounds.lowest())));
    }

    template <class Lanes, class Rounds, class Totals>
    __device__ __forceinline__ void run_fitted(Lanes &lanes, const Rounds &rounds, Totals &totals)
    {
        const unsigned at = lanes.lane * Vector;
        run_batch<typename Rounds::counter_type, Lanes::batch, Lanes::batch / 2, group_of<Lanes>>(
            totals, int64_t(rounds.lowest()) + at, lanes.count * Vector,
            unsigned(rounds.count) - at, buffer<Bytes * group_of<Lanes>>()...);
    }

    /* The step is 1 or -1. The rounds that this returns count from the lowest counter. */
    template <class Lanes, class Rounds, class Totals>
    __device__ __forceinline__ round_span<typename Rounds::number> run(Lanes &lanes, Rounds &rounds,
                                                                       Totals &totals)
    {
        using number = typename Rounds::number;
        const auto lowest = int64_t(rounds.lowest());
        if (rounds.count < Vector || !is_allowed(rounds))
            return {0, 0};
        unsigned skip = 0;
        if (!is_aligned(counter_at(lowest))) {
            KGEN_DO_NOT_UNROLL
            for (skip = 1; skip < Vector && !is_aligned(counter_at(lowest + skip));)
                skip++;
            if (skip == Vector)
                return {0, 0};
        }
        const number count = (rounds.count - skip) / Vector * Vector;
        const unsigned stride = lanes.count * Vector, batch = stride * Lanes::batch;
        if (lanes.lane * Vector < count) {
            number at = lanes.lane * Vector;
            while (lanes.is_reversed && count - at > batch)
                at += batch;
            KGEN_DO_NOT_UNROLL
            for (;; at += lanes.is_reversed ? 0 - number(batch) : batch) {
                run_batch<typename Rounds::counter_type, Lanes::batch, 1, group_of<Lanes>>(
                    totals, lowest + skip + int64_t(at), stride, count - at,
                    buffer<Bytes * group_of<Lanes>>()...);
                if (lanes.is_reversed ? at < batch : count - at <= batch)
                    break;
            }
        }
        lanes.is_reversed = !lanes.is_reversed;
        rounds.first = rounds.lowest();
        rounds.step = 1;
        return {skip, count};
    }
};

/* Ends the list of callbacks, each of which the templates follow with a comma. */
struct end_of_callbacks {
};

template <unsigned Vector, int WarpGroup, int BlockGroup, size_t... Bytes, class IsWithin,
          class IsAligned, class Hold, class Unpack, class Load, class OnWindow, class Store>
KGEN_DEVICE_INLINE loop_windows<Vector, WarpGroup, BlockGroup, IsWithin, IsAligned, Hold, Unpack,
                                Load, OnWindow, Store, Bytes...>
lane_windows(IsWithin is_within, IsAligned is_aligned, Hold hold, Unpack unpack, Load load,
             OnWindow on_window, Store store, end_of_callbacks /*end*/)
{
    return {is_within, is_aligned, hold, unpack, load, on_window, store};
}

/* Calls for every `stride`th round from `own` on, of those that are not `done`. */
template <class Rounds, class Number, class Totals, class Body>
KGEN_DEVICE_INLINE void run_other_rounds(const Rounds &rounds, round_span<Number> done,
                                         unsigned own, unsigned stride, Totals &totals, Body &body)
{
    constexpr unsigned unrolled = 4;
    const auto call = [&](Number round) {
        totals.pass_to(body, place(), rounds.at(round < done.first ? round : round + done.count));
    };
    if (own >= rounds.count - done.count)
        return;
    Number round = own, left = rounds.count - done.count - own;
    KGEN_DO_NOT_UNROLL
    for (; left > unrolled * stride; left -= unrolled * stride, round += unrolled * stride) {
        KGEN_UNROLL
        for (unsigned n = 0; n < unrolled; n++)
            call(round + n * stride);
    }
    KGEN_DO_NOT_UNROLL
    for (call(round); left > stride; left -= stride)
        call(round += stride);
}

/* Runs a lane loop. False if the lanes have given up (see with_lanes()), and then the function must
 * return. */
template <bool Stores, class Lanes, class Rounds, class Results, class Body,
          class Windows = no_windows>
KGEN_DEVICE_INLINE bool share_loop(Lanes &lanes, Rounds rounds, const Results &results, Body body,
                                   Windows windows = Windows())
{
    constexpr bool is_staged = Windows::exist && Lanes::take_windows;
    const bool is_fitted = is_staged && lanes.may_give_up;
    if constexpr (is_staged)
        if (is_fitted && lanes.gives_up_if(!windows.fits(rounds, lanes.count * Lanes::batch)))
            return false;
    typename Results::totals totals;
    if (lanes.lane == 0)
        results.load(totals);
    if constexpr (Stores)
        lanes.synchronise();
    if (is_fitted) {
        if constexpr (is_staged)
            windows.run_fitted(lanes, rounds, totals);
    } else {
        round_span<typename Rounds::number> done = {0, 0};
        if constexpr (is_staged)
            done = windows.run(lanes, rounds, totals);
        if (!rounds.is_serial || lanes.lane == 0)
            run_other_rounds(rounds, done, lanes.lane, rounds.is_serial ? 1 : lanes.count, totals,
                             body);
    }
    if constexpr (Stores)
        lanes.publish();
    if constexpr (Results::are_wanted)
        lanes.combine(totals);
    results.store(totals);
    return true;
}

} // namespace kgen

#endif

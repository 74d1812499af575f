/* A scan on a grid, in one pass. A block takes one tile. Its threads make their first calls, to
 * learn each index's contribution; they combine the contributions, and look back for the earlier
 * tiles; then they make their final calls.
 *
 * A thread has several rounds, a block's width apart, of one call or of a window's adjacent calls.
 * So a warp's loads are coalesced, and so are stores at a running count. One round of one warp is
 * a "segment". */
#ifndef KGEN_WRAPPER_SCAN_H
#define KGEN_WRAPPER_SCAN_H

#include <kgen/wrapper/look_back.h>
#include <kgen/wrapper/scan_calls.h>
#include <kgen/wrapper/windows.h>

namespace kgen
{

/* A thread that cannot hold all its calls in registers makes this many at a time. */
static constexpr unsigned scan_batch_calls = 8;

template <class T> KGEN_DEVICE_INLINE void count_votes(device::Lanes lanes, T *vote)
{
    const auto votes = device::Lanes(kgen_ballot(*vote != T(0))) & lanes;
    *vote = T(sizeof votes > sizeof(unsigned) ? __popcll(votes) : __popc(unsigned(votes)));
}

/* How many of those lanes have a contribution of 1. */
template <class Totals>
KGEN_DEVICE_INLINE Totals count_among(device::Lanes lanes, Totals contribution)
{
    auto count = [&](auto *...values) { (count_votes(lanes, values), ...); };
    contribution.pass_to(count);
    return contribution;
}

/* Replaces each contribution by the combination of those before it in its segment. Some lane calls
 * keep(round, total) for each segment; a branch in each round would cost more than the scan. */
template <class Totals, unsigned Rounds, class Keep>
KGEN_DEVICE_INLINE void scan_segments(Totals (&contributions)[Rounds], Keep keep)
{
    /* Lane 0 has nothing before it, so it gets the last lane's. */
    KGEN_UNROLL
    for (unsigned round = 0; round < Rounds; round++)
        contributions[round] =
            kgen_shfl(scan_warp_totals(contributions[round]), device::lane_in_warp() - 1);
    if (device::lane_in_warp() > 0)
        return;
    KGEN_UNROLL
    for (unsigned round = 0; round < Rounds; round++) {
        keep(round, contributions[round]);
        contributions[round] = Totals();
    }
}

/* The same for sums whose contributions are 0 or 1. A vote costs far less than shuffles do. */
template <class Totals, unsigned Rounds, class Keep>
KGEN_DEVICE_INLINE void count_segments(Totals (&contributions)[Rounds], Keep keep)
{
    static_assert(Rounds <= KGEN_WARP_SIZE,
                  "a scan that counts by votes can have at most one item for each lane of a warp");
    const auto lane = unsigned(device::lane_in_warp());
    Totals kept;
    KGEN_UNROLL
    for (unsigned round = 0; round < Rounds; round++) {
        const Totals total = count_among(device::all_lanes, contributions[round]);
        kept = lane == round ? total : kept;
        contributions[round] = count_among((device::Lanes(1) << lane) - 1, contributions[round]);
    }
    if (lane < Rounds)
        keep(lane, kept);
}

/* Raw bytes, because a __shared__ variable may have no constructor. */
template <class Totals, unsigned Count> KGEN_DEVICE_INLINE Totals *shared_totals()
{
    alignas(Totals) __shared__ unsigned char bytes[Count * sizeof(Totals)];
    return reinterpret_cast<Totals *>(bytes);
}

/* One warp replaces the total of each segment by the combination of all indices before it. The
 * first tile takes in the earlier pieces, and the last, which has waited for it, hands them on. */
template <unsigned Count, class Totals, class Results>
KGEN_DEVICE_INLINE void scan_across_segments(const kgen_piece &piece, unsigned tile,
                                             Totals *segments, const Results &results)
{
    constexpr unsigned each = (Count + KGEN_WARP_SIZE - 1) / KGEN_WARP_SIZE;
    auto *earlier_pieces = static_cast<Totals *>(first_scratch_slot(piece));
    const unsigned first = threadIdx.x * each;
    Totals start;
    if (tile == 0 && !piece.is_first && threadIdx.x == 0) {
        start = *earlier_pieces;
        __threadfence();
    }
    Totals own = start;
    KGEN_UNROLL
    for (unsigned n = 0; n < each; n++)
        if (first + n < Count)
            own.merge(segments[first + n]);
    const Totals so_far = scan_warp_totals(own);
    const Totals of_tile = from_last_lane(so_far);
    const Totals in_tile = merged_in_order(from_previous_lane(so_far), start);
    const Totals before = gridDim.x > 1 ? look_back(piece, tile, of_tile) : Totals();

    Totals running = merged_in_order(before, in_tile);
    KGEN_UNROLL
    for (unsigned n = 0; n < each; n++) {
        if (first + n < Count) {
            const Totals of_segment = segments[first + n];
            segments[first + n] = running;
            running.merge(of_segment);
        }
    }
    if (tile + 1 < gridDim.x || threadIdx.x > 0)
        return;
    if (piece.is_last)
        results.store(merged_in_order(before, of_tile));
    else
        *earlier_pieces = merged_in_order(before, of_tile);
}

/* Some of a thread's rounds, from `first` on, between their first and their final calls.
 * visit(call, round, column) hands `call` the body and its arguments; see scan_calls.h. */
template <class Totals, unsigned Rounds, unsigned Vector, bool Counts> struct scan_batch {
    unsigned first;
    Totals contributions[Rounds][Vector];
    Totals before[Rounds]; /* within the segment */

    template <class Visit, class Keep>
    __device__ __forceinline__ scan_batch(unsigned first_round, Visit &visit, Keep keep)
        : first(first_round)
    {
        KGEN_UNROLL
        for (unsigned round = 0; round < Rounds; round++) {
            KGEN_UNROLL
            for (unsigned column = 0; column < Vector; column++) {
                Totals &contribution = contributions[round][column];
                visit(first_call<Totals>{contribution}, first + round, column);
                before[round] =
                    column ? merged_in_order(before[round], contribution) : contribution;
            }
        }
        auto keep_own = [&](unsigned round, const Totals &total) { keep(first + round, total); };
        if constexpr (Counts)
            count_segments(before, keep_own);
        else
            scan_segments(before, keep_own);
    }

    /* start(round) is the combination of all before that segment. */
    template <class Start, class Visit, class EndRound>
    __device__ __forceinline__ void make_final_calls(Start &start, Visit &visit,
                                                     EndRound &end_round) const
    {
        KGEN_UNROLL
        for (unsigned round = 0; round < Rounds; round++) {
            Totals running = merged_in_order(start(first + round), before[round]);
            KGEN_UNROLL
            for (unsigned column = 0; column < Vector; column++) {
                visit(final_call<Totals>{running}, first + round, column);
                running.merge(contributions[round][column]);
            }
            end_round(first + round);
        }
    }
};

/* A thread makes the first calls of `Early` rounds at a time, and the final calls of `Late`. Unless
 * that is all of them, it saves registers by keeping nothing, and makes the first calls again. */
template <class Tiling, unsigned Vector, bool Counts, unsigned Early, unsigned Late, class Results,
          class Visit, class EndRound>
KGEN_DEVICE_INLINE void scan_tile(const kgen_piece &piece, unsigned tile, const Results &results,
                                  Visit visit, EndRound end_round)
{
    using Totals = typename Results::totals;
    constexpr unsigned rounds = Tiling::item_count / Vector;
    constexpr unsigned warps = Tiling::item_step / KGEN_WARP_SIZE;
    static_assert(Tiling::item_step % KGEN_WARP_SIZE == 0,
                  "the block of a scan must be a multiple of the warp size: change its block()");
    Totals *segments = shared_totals<Totals, rounds * warps>();
    Totals *of_warp = segments + device::warp_in_block();
    auto keep = [&](unsigned round, const Totals &total) { of_warp[round * warps] = total; };
    auto start = [&](unsigned round) { return of_warp[round * warps]; };
    auto exchange = [&] {
        __syncthreads();
        if (threadIdx.x < KGEN_WARP_SIZE)
            scan_across_segments<rounds * warps>(piece, tile, segments, results);
        __syncthreads();
    };
    if constexpr (Late == rounds) {
        const scan_batch<Totals, rounds, Vector, Counts> all(0, visit, keep);
        exchange();
        all.make_final_calls(start, visit, end_round);
    } else {
        KGEN_DO_NOT_UNROLL
        for (unsigned first = 0; first < rounds; first += Early)
            scan_batch<Totals, Early, Vector, Counts>(first, visit, keep);
        exchange();
        KGEN_DO_NOT_UNROLL
        for (unsigned first = 0; first < rounds; first += Late)
            scan_batch<Totals, Late, Vector, Counts>(first, visit, [](unsigned, const Totals &) {
            }).make_final_calls(start, visit, end_round);
    }
}

/* The most rounds that divide `Rounds` and fit a batch. */
template <unsigned Rounds, unsigned Vector, unsigned Tried = scan_batch_calls / Vector>
static constexpr unsigned batch_rounds =
    Rounds % Tried ? batch_rounds<Rounds, Vector, Tried - 1> : Tried;
template <unsigned Rounds, unsigned Vector>
static constexpr unsigned batch_rounds<Rounds, Vector, 0> = 1;

/* Scans a tile with calls on the user's own arrays. Guarded calls take many registers, and votes
 * are cheap to repeat, so those go in batches. */
template <class Tiling, unsigned Vector, bool Counts, bool IsGuarded, class Body, class Results>
KGEN_DEVICE_INLINE void scan_arrays(const kgen_piece &piece, unsigned tile, Body &body,
                                    const Results &results)
{
    constexpr unsigned rounds = Tiling::item_count / Vector;
    constexpr unsigned few = batch_rounds<rounds, Vector>;
    const uint32_t first = Tiling::first_item(piece, uint3{tile, 0, 0}, Vector).along[0];
    scan_tile<Tiling, Vector, Counts, IsGuarded ? few : rounds, IsGuarded || Counts ? few : rounds>(
        piece, tile, results,
        [&](auto call, unsigned round, unsigned column) {
            const typename Tiling::index_types types;
            const uint32_t ahead = round * Tiling::item_step * Vector + column;
            if constexpr (!IsGuarded)
                call(body, scan_index(types, piece, first, ahead));
            else if (first + ahead < piece.count[0])
                call(body, scan_index(types, piece, first + ahead, 0));
        },
        [](unsigned /*round*/) {});
}

/* `Counts` promises that the accumulators are sums of integers, and that each contribution is 0
 * or 1. */
template <class Tiling, bool Counts, class Body, class Results>
KGEN_DEVICE_INLINE void scan_range(const kgen_piece &piece, Body body, Results results)
{
    assume_block<Tiling::item_step, 1, 1>();
    const unsigned tile = take_tile_number(piece);
    if constexpr (Tiling::item_count > scan_batch_calls) {
        if (Tiling::has_whole_rows(piece, uint3{tile, 0, 0})) {
            scan_arrays<Tiling, 1, Counts, false>(piece, tile, body, results);
            return;
        }
    }
    scan_arrays<Tiling, 1, Counts, true>(piece, tile, body, results);
}

/* Both calls of an index use one window. */
template <class Tiling, unsigned Vector, size_t... Bytes, class Load, class OnWindow, class Store,
          class Results>
KGEN_DEVICE_INLINE void
scan_buffers(const kgen_piece &piece, unsigned tile, Load &load, OnWindow &on_window, Store &store,
             const Results &results,
             buffer<Bytes * window_shape<Tiling, Vector>::rounds> &&...buffers)
{
    using shape = window_shape<Tiling, Vector>;
    const uint32_t first = Tiling::first_item(piece, uint3{tile, 0, 0}, Vector).along[0];
    /* Added in 64 bits, the rounds' distances fold into their addresses. */
    auto start_of = [&](unsigned round) {
        point start = point_at<typename Tiling::index_types>(piece, {{first}});
        start.x += round * shape::round_step;
        return start;
    };
    KGEN_UNROLL
    for (unsigned round = 0; round < shape::rounds; round++)
        load(start_of(round), buffers.bytes + round * Bytes...);
    scan_tile<Tiling, Vector, false, shape::rounds, shape::rounds>(
        piece, tile, results,
        [&](auto call, unsigned round, unsigned column) {
            const typename Tiling::index_types types;
            call(on_window, scan_index(types, piece, first, round * shape::round_step + column),
                 window_cell{0, int(column)}, buffers.bytes + round * Bytes...);
        },
        [&](unsigned round) { store(0, start_of(round), buffers.bytes + round * Bytes...); });
}

/* Its callbacks are those of for_each_window(). A tile that meets an edge has no windows. */
template <class Tiling, unsigned Vector, size_t... Bytes, class Load, class OnWindow, class Store,
          class Body, class Results>
KGEN_DEVICE_INLINE void scan_windows(const kgen_piece &piece, const interior &inside, Load load,
                                     OnWindow on_window, Store store, Body body, Results results)
{
    assume_block<Tiling::item_step, 1, 1>();
    const unsigned tile = take_tile_number(piece);
    const uint32_t start = tile * Tiling::slots(piece, 0) - piece.skip;
    if (inside.along[0].holds(start) && inside.along[0].holds(start + Tiling::slots(piece, 0) - 1))
        scan_buffers<Tiling, Vector, Bytes...>(
            piece, tile, load, on_window, store, results,
            buffer<Bytes * window_shape<Tiling, Vector>::rounds>()...);
    else
        scan_arrays<Tiling, Vector, false, true>(piece, tile, body, results);
}

} // namespace kgen

#endif

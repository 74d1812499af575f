/* Reductions along some axes, on a grid. Each thread adds up its part of a target in registers,
 * several calls or windows at a time, and the target's threads then merge their totals.
 * <kgen/axes.h> says how the threads lie, and runtime/core/axes_fit.c chooses their numbers. */
#ifndef KGEN_WRAPPER_AXES_H
#define KGEN_WRAPPER_AXES_H

#include <kgen/wrapper/axis_calls.h>
#include <kgen/wrapper/windows.h>

namespace kgen
{

template <unsigned Count> struct group_of {
    static constexpr unsigned count = Count;
};

template <unsigned Count, class Visit>
KGEN_DEVICE_INLINE void visit_last_groups(uint64_t at, uint64_t end, unsigned gap, Visit &visit)
{
    if constexpr (Count > 0) {
        if (at + uint64_t((Count - 1) * gap) < end) {
            visit(group_of<Count>(), at);
            at += uint64_t(Count * gap);
        }
        visit_last_groups<Count / 2>(at, end, gap, visit);
    }
}

/* A thread's share of the numbers below `end`, where `gap` threads in each of `parts` blocks take
 * turns. Calls visit(group, first) for groups of numbers that lie `gap` apart. A group has no guard
 * inside, so its loads start together. `Count` is a power of two. */
template <unsigned Count, class Visit>
KGEN_DEVICE_INLINE void for_each_group(unsigned thread, unsigned gap, unsigned part, unsigned parts,
                                       uint64_t end, Visit visit)
{
    uint64_t at = uint64_t(part) * Count * gap + thread;
    KGEN_DO_NOT_UNROLL
    for (; at + uint64_t((Count - 1) * gap) < end; at += uint64_t(parts) * Count * gap)
        visit(group_of<Count>(), at);
    visit_last_groups<Count / 2>(at, end, gap, visit);
}

template <class Totals, unsigned Count> struct totals_of_target {
    Totals each[Count];
};

/* Swaps slices with the thread whose number differs from this one's in the bit `distance`. */
template <unsigned Threads, class Slice>
KGEN_DEVICE_INLINE Slice exchange_slices(Slice own, unsigned distance)
{
    if (distance < KGEN_WARP_SIZE)
        return kgen_shfl_xor(own, int(distance));
    __shared__ Slice slices[Threads];
    __syncthreads();
    slices[threadIdx.x] = own;
    __syncthreads();
    return slices[threadIdx.x ^ distance];
}

/* Merges among the threads whose numbers differ only in the bits from `low` up to `high`. */
template <unsigned Threads, class Totals, unsigned Count>
KGEN_DEVICE_INLINE void merge_threads(totals_of_target<Totals, Count> &totals, unsigned low,
                                      unsigned high)
{
    using slices = slicing<totals_of_target<Totals, Count>, 16>;
    KGEN_DO_NOT_UNROLL
    for (unsigned bit = low; bit < high; bit++) {
        totals_of_target<Totals, Count> other;
        slices::for_each([&](size_t offset, size_t size) {
            typename slices::slice part = {};
            __builtin_memcpy(&part, reinterpret_cast<char *>(&totals) + offset, size);
            part = exchange_slices<Threads>(part, 1U << bit);
            __builtin_memcpy(reinterpret_cast<char *>(&other) + offset, &part, size);
        });
        KGEN_UNROLL
        for (unsigned n = 0; n < Count; n++)
            totals.each[n].merge(other.each[n]);
    }
}

/* One thread's view of a launch. `Calls` is one of the two classes below. */
template <class Tiling, unsigned Kept, class Totals, class Calls, class Locate, class Scalars>
struct axis_walk {
    using axes = axis_sets<typename Tiling::index_types, Kept>;
    using types = typename axes::types;
    static constexpr unsigned threads = Tiling::item_step;
    static constexpr unsigned vector = Calls::vector;
    static constexpr unsigned group_size = Tiling::item_count / vector;
    static constexpr unsigned width = axes::keeps_x ? vector : 1; /* of a target, in results */
    using target_totals = totals_of_target<Totals, width>;

    const kgen_axes_piece &piece;
    Calls &calls;
    Locate &locate;
    Scalars &scalars;

    __device__ __forceinline__ unsigned x_threads() const { return 1U << piece.x_bits; }
    __device__ __forceinline__ unsigned x_thread() const { return threadIdx.x & (x_threads() - 1); }
    __device__ __forceinline__ unsigned combined_threads() const
    {
        return 1U << piece.combined_bits;
    }
    __device__ __forceinline__ unsigned combined_thread() const
    {
        return threadIdx.x >> piece.x_bits & (combined_threads() - 1);
    }

    /* A target's first call. Along x, that may lie before the range. */
    __device__ __forceinline__ coordinates start_of(uint64_t target) const
    {
        coordinates at = axes::first(piece);
        if constexpr (axes::keeps_x) {
            const uint64_t row = axes::kept ? target / piece.columns : 0;
            at.along[0] = int64_t(uint64_t(at.along[0]) + (target - row * piece.columns) * vector -
                                  piece.skip);
            target = row;
        }
        return axes::template moved<axes::kept>(piece, at, target);
    }

    __device__ __forceinline__ static coordinates along_x(coordinates at, uint64_t distance)
    {
        at.along[0] = int64_t(uint64_t(at.along[0]) + distance);
        return at;
    }

    /* Whether the result that lies `ahead` in a target is inside the range. */
    __device__ __forceinline__ bool is_real(const coordinates &start, unsigned ahead) const
    {
        return width == 1 ||
               uint64_t(start.along[0]) + ahead - uint64_t(piece.origin[0]) < piece.count[0];
    }

    __device__ __forceinline__ coordinates row_of(const coordinates &start, uint64_t row) const
    {
        return axes::template moved<axes::combined>(piece, start, row);
    }

    /* With x combined. The calls at the row's ends fill no column, so they are made one by one. */
    __device__ __forceinline__ void add_row(const coordinates &row, target_totals &totals) const
    {
        const uint64_t count = piece.count[0];
        const uint64_t before = (vector - piece.skip) % vector;
        const uint64_t head = before < count ? before : count;
        const uint64_t columns = (count - head) / vector;
        for_each_group<group_size>(
            x_thread(), x_threads(), blockIdx.z, gridDim.z, columns,
            [&](auto group, uint64_t first) {
                calls.template make<types, decltype(group)::count, false>(
                    totals, scalars, [&](unsigned n) {
                        return along_x(row, head + (first + uint64_t(n * x_threads())) * vector);
                    });
            });
        if constexpr (vector > 1) {
            const unsigned edges = blockIdx.z ? 0 : unsigned(count - columns * vector);
            KGEN_DO_NOT_UNROLL
            for (unsigned n = x_thread(); n < edges; n += x_threads())
                kgen::call_at(types(), calls.body, totals.each[0], scalars,
                              along_x(row, n < head ? n : n + columns * vector), 0);
        }
    }

    /* With x kept, for a column that is only partly in the range. */
    __device__ __forceinline__ void add_edge(const coordinates &start, target_totals &totals) const
    {
        for_each_group<1>(combined_thread(), combined_threads(), blockIdx.y, gridDim.y,
                          piece.combined, [&](auto /*group*/, uint64_t row) {
                              KGEN_UNROLL
                              for (unsigned n = 0; n < width; n++)
                                  if (is_real(start, n))
                                      kgen::call_at(types(), calls.body, totals.each[n], scalars,
                                                    along_x(row_of(start, row), n), 0);
                          });
    }

    __device__ __forceinline__ void add_own_calls(const coordinates &start,
                                                  target_totals &totals) const
    {
        if constexpr (!axes::keeps_x && !axes::combined) {
            add_row(start, totals);
        } else if constexpr (!axes::keeps_x) {
            for_each_group<1>(
                combined_thread(), combined_threads(), blockIdx.y, gridDim.y, piece.combined,
                [&](auto /*group*/, uint64_t row) { add_row(row_of(start, row), totals); });
        } else if (is_real(start, 0) && is_real(start, width - 1)) {
            for_each_group<axes::combined ? group_size : 1>(
                combined_thread(), combined_threads(), blockIdx.y, gridDim.y, piece.combined,
                [&](auto group, uint64_t first) {
                    calls.template make<types, decltype(group)::count, false>(
                        totals, scalars, [&](unsigned n) {
                            return row_of(start, first + uint64_t(n * combined_threads()));
                        });
                });
        } else if constexpr (width > 1) {
            add_edge(start, totals);
        }
    }

    __device__ __forceinline__ void store(const coordinates &start, unsigned ahead,
                                          const Totals &totals) const
    {
        if (is_real(start, ahead))
            kgen::store_at(types(), locate, along_x(start, ahead), 0, totals);
    }

    /* Threads that differ only in these bits share a target. */
    __device__ __forceinline__ unsigned low_bit() const { return axes::keeps_x ? piece.x_bits : 0; }
    __device__ __forceinline__ unsigned high_bit() const
    {
        return piece.x_bits + piece.combined_bits;
    }

    __device__ __forceinline__ void reduce_target(uint64_t target) const
    {
        target_totals totals;
        if (target < piece.targets)
            add_own_calls(start_of(target), totals);
        merge_threads<threads>(totals, low_bit(), high_bit());
        if (combined_thread() || (!axes::keeps_x && x_thread()) || target >= piece.targets)
            return;
        if (piece.partials) {
            const uint64_t part = blockIdx.y + uint64_t(gridDim.y) * blockIdx.z;
            static_cast<target_totals *>(piece.partials)[part * piece.targets + target] = totals;
            return;
        }
        KGEN_UNROLL
        for (unsigned n = 0; n < width; n++)
            store(start_of(target), n, totals.each[n]);
    }

    /* A short row has too few columns to give each thread a group, so a group takes one column from
     * each of several rows. */
    __device__ __forceinline__ void reduce_short_rows(uint64_t first, unsigned gap) const
    {
        const auto row = [&](unsigned n) { return start_of(first + uint64_t(n * gap)); };
        totals_of_target<Totals, group_size> totals;
        KGEN_DO_NOT_UNROLL
        for (unsigned column = x_thread(); column < unsigned(piece.columns); column += x_threads())
            calls.template make<types, group_size, true>(totals, scalars, [&](unsigned n) {
                return along_x(row(n), uint64_t(column) * vector);
            });
        merge_threads<threads>(totals, 0, piece.x_bits);
        if (x_thread())
            return;
        KGEN_UNROLL
        for (unsigned n = 0; n < group_size; n++)
            store(row(n), 0, totals.each[n]);
    }

    __device__ __forceinline__ void reduce_targets() const
    {
        const unsigned in_block = threads >> (high_bit() - low_bit());
        const unsigned own = axes::keeps_x ? x_thread() : threadIdx.x >> high_bit();
        uint64_t done = 0;
        if constexpr (!axes::keeps_x && !axes::combined && axes::kept && group_size > 1 &&
                      sizeof(Totals) * group_size <= KGEN_MAX_SHORT_ROW_BYTES) {
            done = piece.short_rows;
            KGEN_DO_NOT_UNROLL
            for (uint64_t first = uint64_t(blockIdx.x) * in_block * group_size; first < done;
                 first += uint64_t(gridDim.x) * in_block * group_size)
                reduce_short_rows(first + own, in_block);
        }
        KGEN_DO_NOT_UNROLL
        for (uint64_t first = done + uint64_t(blockIdx.x) * in_block; first < piece.targets;
             first += uint64_t(gridDim.x) * in_block)
            reduce_target(first + own);
    }

    /* The second launch. Each thread along x has one result, and the others share its parts. */
    __device__ __forceinline__ void merge_parts() const
    {
        const auto *partials = static_cast<const Totals *>(piece.partials);
        const uint64_t results = piece.targets * width;
        KGEN_DO_NOT_UNROLL
        for (uint64_t first = uint64_t(blockIdx.x) * x_threads(); first < results;
             first += uint64_t(gridDim.x) * x_threads()) {
            const uint64_t result = first + x_thread();
            totals_of_target<Totals, 1> totals;
            for_each_group<sizeof(Totals) <= 16 ? 4 : 1>(
                combined_thread(), combined_threads(), 0, 1,
                result < results ? piece.parts_to_merge : 0, [&](auto group, uint64_t part) {
                    KGEN_UNROLL
                    for (unsigned n = 0; n < decltype(group)::count; n++)
                        totals.each[0].merge(
                            partials[(part + uint64_t(n * combined_threads())) * results + result]);
                });
            merge_threads<threads>(totals, piece.x_bits, piece.x_bits + piece.combined_bits);
            if (combined_thread() == 0 && result < results)
                store(start_of(result / width), unsigned(result % width), totals.each[0]);
        }
    }
};

/* Makes a group's calls on the user's own pointers. place(n) gives the nth one's indices. With
 * `HaveOwnTotals`, each has a total of its own. */
template <class Body> struct plain_calls {
    static constexpr unsigned vector = 1;

    Body &body;

    template <class Types, unsigned Count, bool HaveOwnTotals, class Totals, class Scalars,
              class Place>
    __device__ __forceinline__ void make(Totals &totals, Scalars &scalars, Place place) const
    {
        KGEN_UNROLL
        for (unsigned n = 0; n < Count; n++)
            kgen::call_at(Types(), body, totals.each[HaveOwnTotals ? n : 0], scalars, place(n), 0);
    }
};

/* The same on windows of one row: see for_each_window(). */
template <unsigned Vector, class Load, class OnWindow, class Store, class Body, size_t... Bytes>
struct staged_calls {
    static constexpr unsigned vector = Vector;

    Load &load;
    OnWindow &on_window;
    Store &store;
    Body &body;

    static __device__ __forceinline__ point point_of(const coordinates &at)
    {
        return {at.along[0], at.along[1], at.along[2], at.along[3], at.along[4], at.along[5]};
    }

    template <class Types, unsigned Count, bool HaveOwnTotals, class Totals, unsigned Width,
              class Scalars, class Place>
    __device__ __forceinline__ void make_in(totals_of_target<Totals, Width> &totals,
                                            Scalars &scalars, Place &place,
                                            buffer<Bytes * Count> &&...buffers) const
    {
        KGEN_UNROLL
        for (unsigned n = 0; n < Count; n++)
            load(point_of(place(n)), buffers.bytes + n * Bytes...);
        KGEN_UNROLL
        for (unsigned n = 0; n < Count; n++) {
            KGEN_UNROLL
            for (unsigned column = 0; column < Vector; column++)
                kgen::call_at(Types(), on_window, totals.each[HaveOwnTotals ? n : column % Width],
                              scalars, place(n), int(column), window_cell{0, int(column)},
                              buffers.bytes + n * Bytes...);
            store(0, point_of(place(n)), buffers.bytes + n * Bytes...);
        }
    }

    template <class Types, unsigned Count, bool HaveOwnTotals, class Totals, class Scalars,
              class Place>
    __device__ __forceinline__ void make(Totals &totals, Scalars &scalars, Place place) const
    {
        make_in<Types, Count, HaveOwnTotals>(totals, scalars, place, buffer<Bytes * Count>()...);
    }
};

template <class Tiling, unsigned Kept, class Totals, class Calls, class Locate, class Results>
KGEN_DEVICE_INLINE void walk_axes(const kgen_axes_piece &piece, Calls calls, Locate &locate,
                                  const Results &results)
{
    assume_block<Tiling::item_step, 1, 1>();
    typename Results::totals scalars;
    const axis_walk<Tiling, Kept, Totals, Calls, Locate, typename Results::totals> walk = {
        piece, calls, locate, scalars};
    if (piece.parts_to_merge) {
        walk.merge_parts();
        return;
    }
    walk.reduce_targets();
    kgen_piece whole = {};
    whole.is_first = whole.is_last = 1;
    whole.scratch = piece.scratch;
    finish_reductions<Tiling>(whole, scalars, results);
}

/* `Kept` has a bit for each axis. `Totals` are of the reductions with a subscript, and `results` of
 * the others. */
template <class Tiling, unsigned Kept, class Totals, class Body, class Locate, class Results>
KGEN_DEVICE_INLINE void reduce_axes(const kgen_axes_piece &piece, Body body, Locate locate,
                                    Results results)
{
    walk_axes<Tiling, Kept, Totals>(piece, plain_calls<Body>{body}, locate, results);
}

template <class Tiling, unsigned Kept, class Totals, unsigned Vector, size_t... Bytes, class Load,
          class OnWindow, class Store, class Body, class Locate, class Results>
KGEN_DEVICE_INLINE void reduce_axes_on_windows(const kgen_axes_piece &piece, Load load,
                                               OnWindow on_window, Store store, Body body,
                                               Locate locate, Results results)
{
    using calls = staged_calls<Vector, Load, OnWindow, Store, Body, Bytes...>;
    walk_axes<Tiling, Kept, Totals>(piece, calls{load, on_window, store, body}, locate, results);
}

} // namespace kgen

#endif

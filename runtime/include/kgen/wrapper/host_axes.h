/* Reductions along some axes, as a loop on the host.
 *
 * A tile is one result, or if x is kept, a run of results that fits the first-level cache; the
 * innermost loop always follows x. Where tiles are few, the combined axes are cut into parts, whose
 * totals are merged afterwards. All cuts depend on the range alone, so any number of threads gives
 * the same bits. */
#ifndef KGEN_WRAPPER_HOST_AXES_H
#define KGEN_WRAPPER_HOST_AXES_H

#include <kgen/wrapper/axis_calls.h>
#include <kgen/wrapper/host.h>

namespace kgen
{

/* As many totals as fit in `Bytes`, and at least one. They are not constructed. */
template <class Totals, size_t Bytes> struct uninitialised_array {
    static constexpr uint64_t count = Bytes > sizeof(Totals) ? Bytes / sizeof(Totals) : 1;

    union {
        Totals each[count];
    };

    uninitialised_array() {} // NOLINT(modernize-use-equals-default): the union has no default
};

/* Where the nth of `parts` nearly equal parts begins. */
static inline uint64_t part_start(uint64_t count, uint64_t n, uint64_t parts)
{
    return count / parts * n + count % parts * n / parts;
}

/* These loops have no `omp simd`, under which gcc may reorder a call's uses of its accumulator. */
template <class Types, unsigned Kept, class Totals, class Body, class Locate, class Scalars>
struct axis_loop {
    using axes = axis_sets<Types, Kept>;
    using tile_room = uninitialised_array<Totals, axes::keeps_x ? 16 << 10 : 0>;
    using parts_room = uninitialised_array<Totals, 128 << 10>;
    static constexpr int ways = sizeof(Totals) + sizeof(Scalars) <= 64 ? 16 : 1;
    static constexpr uint64_t longest_run = 1 << 30;

    const kgen_axes_piece &piece;
    const Body &body;
    const Locate &locate;

    static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

    uint64_t tiles_in_row() const
    {
        return axes::keeps_x ? (piece.columns - 1) / tile_room::count + 1 : 1;
    }

    uint64_t tiles() const
    {
        return axes::keeps_x && piece.targets ? piece.targets / piece.columns * tiles_in_row()
                                              : piece.targets;
    }

    /* The number of calls for each result. */
    uint64_t calls() const { return piece.combined * (axes::keeps_x ? 1 : piece.columns); }

    struct tile {
        coordinates start;
        uint64_t target; /* the first */
        int width;
    };

    tile tile_at(uint64_t number) const
    {
        const uint64_t row = number / tiles_in_row();
        const uint64_t x = number % tiles_in_row() * tile_room::count;
        coordinates start = axes::template moved<axes::kept>(piece, axes::first(piece), row);
        start.along[0] += int64_t(x);
        if constexpr (axes::keeps_x)
            return {start, row * piece.columns + x,
                    int(least(piece.columns - x, tile_room::count))};
        return {start, row, 1};
    }

    /* Several totals side by side let the loop vectorise, in an order that stays kgen's. `body` and
     * `at` are copies, so that the compiler knows that no store changes them. */
    __attribute__((flatten)) static void add_run(Body body, const coordinates at, int count,
                                                 Totals *__restrict__ fresh,
                                                 Totals *__restrict__ totals, Scalars &scalars)
    {
        const auto add_call = [&](int ahead, int way, Totals &to, Scalars &scalars_to) {
            fresh[way] = Totals();
            kgen::call_with(Types(), body, fresh[way], to, scalars_to, at, ahead);
        };
        int done = 0;
        if (count >= ways) {
            Totals of_ways[ways];
            Scalars scalars_of_ways[ways];
            for (; count - done >= ways; done += ways) {
#pragma GCC unroll 1
                for (int way = 0; way < ways; way++)
                    add_call(done + way, way, axes::keeps_x ? totals[done + way] : of_ways[way],
                             scalars_of_ways[way]);
            }
            for (int way = 0; way < ways; way++) {
                if constexpr (!axes::keeps_x)
                    totals->merge(of_ways[way]);
                scalars.merge(scalars_of_ways[way]);
            }
        }
        for (; done < count; done++)
            add_call(done, 0, totals[axes::keeps_x ? done : 0], scalars);
    }

    /* Each result's calls from `begin` to `end`, counted with x fastest. */
    void add_calls(const tile &own, uint64_t begin, uint64_t end, Totals *totals,
                   Scalars &scalars) const
    {
        for (int n = 0; n < own.width; n++)
            totals[n] = Totals();
        /* The calls' accumulators. Their bounds are hidden, for the reason that loans.h gives. */
        uninitialised_array<Totals, ways * sizeof(Totals)> fresh;
        const uint64_t length = axes::keeps_x ? 1 : piece.columns;
        while (begin < end) {
            const uint64_t row = axes::combined ? begin / length : 0, x = begin - row * length;
            const uint64_t count = least(least(length - x, end - begin), longest_run);
            coordinates at = axes::template moved<axes::combined>(piece, own.start, row);
            at.along[0] += int64_t(x);
            add_run(body, at, axes::keeps_x ? own.width : int(count), untraceable(fresh.each),
                    totals, scalars);
            begin += count;
        }
    }

    void store(const tile &own, const Totals *totals) const
    {
        for (int n = 0; n < own.width; n++)
            kgen::store_at(Types(), locate, own.start, n, totals[n]);
    }

    /* A task is one part of one tile. */
    Scalars run_tasks(uint64_t begin, uint64_t end, uint64_t parts, Totals *partials) const
    {
        Scalars scalars;
        tile_room room;
        for (uint64_t task = begin; task < end; task++) {
            const uint64_t part = parts > 1 ? task % parts : 0;
            const tile own = tile_at(parts > 1 ? task / parts : task);
            if (parts > 1) {
                add_calls(own, part_start(calls(), part, parts),
                          part_start(calls(), part + 1, parts), room.each, scalars);
                for (int n = 0; n < own.width; n++)
                    partials[part * piece.targets + own.target + uint64_t(n)] = room.each[n];
            } else {
                add_calls(own, 0, calls(), room.each, scalars);
                store(own, room.each);
            }
        }
        return scalars;
    }

    void merge_parts(uint64_t parts, Totals *partials) const
    {
        for (uint64_t part = 1; part < parts; part++)
            for (uint64_t target = 0; target < piece.targets; target++)
                partials[target].merge(partials[part * piece.targets + target]);
        for (uint64_t number = 0; number < tiles(); number++)
            store(tile_at(number), partials + tile_at(number).target);
    }

    /* Threads share chunks of tasks, each of about `grain` calls or more. */
    Scalars run(uint64_t grain) const
    {
        enum { MOST_CHUNKS = 256 };
        using chunks_room = uninitialised_array<Scalars, 64 << 10>;
        const uint64_t wanted =
            least(piece.targets * calls() / grain, least(MOST_CHUNKS, chunks_room::count));
        if (wanted < 2)
            return run_tasks(0, tiles(), 1, nullptr);
        const uint64_t fitting =
            least(least(wanted / tiles(), calls()), parts_room::count / piece.targets);
        const uint64_t parts = fitting ? fitting : 1;
        const uint64_t tasks = tiles() * parts, chunks = least(wanted, tasks);
        parts_room partials;
        chunks_room of_chunks;
        in_parallel(chunks, [&](uint64_t begin, uint64_t end) {
            for (uint64_t chunk = begin; chunk < end; chunk++)
                of_chunks.each[chunk] =
                    run_tasks(part_start(tasks, chunk, chunks),
                              part_start(tasks, chunk + 1, chunks), parts, partials.each);
        });
        if (parts > 1)
            merge_parts(parts, partials.each);
        Scalars scalars;
        for (uint64_t chunk = 0; chunk < chunks; chunk++)
            scalars.merge(of_chunks.each[chunk]);
        return scalars;
    }
};

/* The arguments are those of reduce_axes(). */
template <class Types, unsigned Kept, class Totals, uint64_t Grain, class Body, class Locate,
          class Results>
static inline void loop_over_axes(const kgen_axes_piece &piece, Body body, Locate locate,
                                  Results results)
{
    const axis_loop<Types, Kept, Totals, Body, Locate, typename Results::totals> loop = {
        piece, body, locate};
    results.store(loop.run(Grain));
}

} // namespace kgen

#endif

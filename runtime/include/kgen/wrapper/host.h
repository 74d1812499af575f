/* The cpu backend. entry() lets the runtime call any wrapper with an array of argument addresses.
 * loop_over_range() is the wrapper for calls that do not cooperate: a loop nest, whose range is
 * shared among OpenMP threads, and whose innermost loop is vectorised. */
#ifndef KGEN_WRAPPER_HOST_H
#define KGEN_WRAPPER_HOST_H

#include <kgen/wrapper/totals.h>

#include <utility>

/* Promises that a loop's calls are independent. With clang this is not `omp simd`, because clang
 * would apply the promise to a callee's local variables too. */
#if defined(__clang__)
#pragma clang diagnostic ignored "-Wpass-failed"
#define KGEN_INDEPENDENT _Pragma("clang loop vectorize(enable)")
#else
#define KGEN_INDEPENDENT _Pragma("omp simd")
#endif

namespace kgen
{

template <class... Parameters, size_t... N>
static inline void unpack(void (*wrapper)(Parameters...), [[maybe_unused]] void **arguments,
                          std::index_sequence<N...> /*positions*/)
{
    wrapper(*static_cast<Parameters *>(arguments[N])...);
}

template <class... Parameters>
static constexpr auto positions_of(void (* /*wrapper*/)(Parameters...))
{
    return std::index_sequence_for<Parameters...>();
}

template <auto Wrapper> static void entry(void **arguments)
{
    unpack(Wrapper, arguments, positions_of(Wrapper));
}

/* Calls for `count` indices along x, `y` rows and `z` planes after `first`. A reduction keeps
 * several totals side by side, which lets it vectorise while the order of its additions stays
 * kgen's and not the compiler's. */
template <class Types, bool Vectorise, class Body, class Totals, size_t Ways>
KGEN_DEVICE_INLINE void loop_over_row(Body &body, Totals (&totals)[Ways], const kgen_piece &piece,
                                      offsets first, int z, int y, int count)
{
    const place at = {true, {0, 1, 0, 1, 0, 1, 0}};
    int done = 0;
    if constexpr (Vectorise && Ways == 1) {
        KGEN_INDEPENDENT
        for (int x = 0; x < count; x++)
            kgen::call(Types(), body, totals[0], at, piece, first,
                       {{uint32_t(x), uint32_t(y), uint32_t(z)}});
        return;
    } else if constexpr (Vectorise) {
        for (; count - done >= int(Ways); done += int(Ways)) {
            KGEN_INDEPENDENT
            for (int way = 0; way < int(Ways); way++)
                kgen::call(Types(), body, totals[way], at, piece, first,
                           {{uint32_t(done + way), uint32_t(y), uint32_t(z)}});
        }
    }
    for (; done < count; done++)
        kgen::call(Types(), body, totals[0], at, piece, first,
                   {{uint32_t(done), uint32_t(y), uint32_t(z)}});
}

/* The loop nest that one would write by hand. It is a function of its own so that the inner loop
 * has all the registers. The body and the piece are copies, so that the compiler knows that no
 * store changes them. */
template <class Types, bool Vectorise, class Results, class Body>
__attribute__((flatten, noinline)) static typename Results::totals
loop_over_box(Body body, const typename Types::piece_type piece, offsets first, int planes,
              int rows, int count)
{
    typename Results::totals totals[Vectorise && Results::are_wanted ? 16 : 1];
    for (int z = 0; z < (Types::rank > 2 ? planes : 1); z++)
        for (int y = 0; y < (Types::rank > 1 ? rows : 1); y++)
            loop_over_row<Types, Vectorise>(body, totals, piece, first, z, y, count);
    for (auto *other = totals + 1; other < totals + sizeof totals / sizeof *totals; other++)
        totals[0].merge(*other);
    return totals[0];
}

/* The indices from `begin` to `end` of the piece, counted with x fastest. They make up to five
 * boxes: whole planes, and before and after those, whole rows and a part of a row. */
template <class Types, bool Vectorise, class Results, class Body>
static typename Results::totals loop_over_part(const Body &body,
                                               const typename Types::piece_type &piece,
                                               uint64_t begin, uint64_t end)
{
    const auto least = [](uint64_t a, uint64_t b) { return a < b ? a : b; };
    const uint64_t width = piece.count[0], height = piece.count[1];
    typename Results::totals totals;
    while (begin < end) {
        const uint64_t x = begin % width, y = begin / width % height, z = begin / width / height;
        const uint64_t left = end - begin, count = least(width - x, left);
        const uint64_t rows = count < width ? 1 : least(height - y, left / width);
        const uint64_t planes = count < width || rows < height ? 1 : left / width / height;
        totals.merge(loop_over_box<Types, Vectorise, Results>(
            body, piece, {{uint32_t(x), uint32_t(y), uint32_t(z)}}, int(planes), int(rows),
            int(count)));
        begin += planes * rows * count;
    }
    return totals;
}

template <class Work> static inline void in_parallel(uint64_t count, Work work)
{
    kgen_cpu_parallel(
        count,
        [](void *context, uint64_t begin, uint64_t end) {
            (*static_cast<Work *>(context))(begin, end);
        },
        &work);
}

/* A range of fewer than `Grain` indices stays on the calling thread. */
template <class Types, uint64_t Grain, bool Vectorise, class Body, class Results = results<>>
static inline void loop_over_range(const typename Types::piece_type &piece, Body body,
                                   Results results = Results())
{
    using Totals = typename Results::totals;
    const uint64_t count = uint64_t(piece.count[0]) * piece.count[1] * piece.count[2];
    auto part = [&](uint64_t begin, uint64_t end) {
        return loop_over_part<Types, Vectorise, Results>(body, piece, begin, end);
    };
    Totals totals;
    if (!piece.is_first)
        results.load(totals);
    if (count < Grain) {
        if (count > 0)
            totals.merge(part(0, count));
    } else if constexpr (Results::are_wanted) {
        /* The chunks depend on the range alone, so any number of threads gives the same bits. */
        constexpr uint64_t room = (uint64_t(1) << 18) / sizeof(Totals);
        constexpr uint64_t most_chunks = room < 1 ? 1 : room < 1024 ? room : 1024;
        Totals of_chunks[most_chunks];
        uint64_t chunks = 1;
        while (2 * chunks <= most_chunks && chunks * Grain <= count)
            chunks *= 2;
        const uint64_t length = (count - 1) / chunks + 1;
        in_parallel(chunks, [&](uint64_t begin, uint64_t end) {
            for (uint64_t chunk = begin; chunk < end && chunk * length < count; chunk++)
                of_chunks[chunk] = part(
                    chunk * length, count - chunk * length < length ? count : (chunk + 1) * length);
        });
        for (uint64_t chunk = 0; chunk < chunks; chunk++)
            totals.merge(of_chunks[chunk]);
    } else {
        in_parallel(count, part);
    }
    results.store(totals);
}

} // namespace kgen

#endif

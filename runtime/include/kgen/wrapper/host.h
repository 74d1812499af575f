/* The cpu backend: how the runtime calls a wrapper, and the loop for calls that do not cooperate.
 */
#ifndef KGEN_WRAPPER_HOST_H
#define KGEN_WRAPPER_HOST_H

#include <kgen/wrapper/totals.h>

#include <utility>

/* Calls are independent by contract. Clang's `omp simd` is avoided because it takes that promise
 * to cover a callee's local variables too. */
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

/* Calls for `count` indices along x. A reduction keeps several totals side by side, which lets it
 * vectorise while the order of its additions stays kgen's and not the compiler's. */
template <class Types, bool Vectorise, class Body, class Totals, size_t Ways>
KGEN_DEVICE_INLINE void loop_over_row(Body &body, Totals (&totals)[Ways], const kgen_piece &piece,
                                      offsets first, int count)
{
    const place at = {true, {0, 1, 0, 1, 0, 1, 0}};
    int done = 0;
    if constexpr (Vectorise && Ways == 1) {
        KGEN_INDEPENDENT
        for (int x = 0; x < count; x++)
            call(Types(), body, totals[0], at, piece, first, {{uint32_t(x), 0, 0}});
        return;
    } else if constexpr (Vectorise) {
        for (; count - done >= int(Ways); done += int(Ways)) {
            const offsets next = {
                {first.along[0] + uint32_t(done), first.along[1], first.along[2]}};
            KGEN_INDEPENDENT
            for (int way = 0; way < int(Ways); way++)
                call(Types(), body, totals[way], at, piece, next, {{uint32_t(way), 0, 0}});
        }
    }
    for (; done < count; done++)
        call(Types(), body, totals[0], at, piece, first, {{uint32_t(done), 0, 0}});
}

/* The indices from `begin` to `end` of the piece, counted with x fastest. The body and the piece
 * are copies, so that the compiler knows that no store changes them. */
template <class Types, bool Vectorise, class Results, class Body>
__attribute__((flatten)) static typename Results::totals
loop_over_part(Body body, const kgen_piece piece, uint64_t begin, uint64_t end)
{
    typename Results::totals totals[Vectorise && Results::are_wanted ? 16 : 1];
    const uint64_t row = begin / piece.count[0];
    offsets first = {{uint32_t(begin % piece.count[0]), uint32_t(row % piece.count[1]),
                      uint32_t(row / piece.count[1])}};
    while (begin < end) {
        uint64_t count = piece.count[0] - first.along[0];
        count = count < end - begin ? count : end - begin;
        loop_over_row<Types, Vectorise>(body, totals, piece, first, int(count));
        begin += count;
        first.along[0] += uint32_t(count);
        for (int axis = 0; axis < 2 && first.along[axis] == piece.count[axis]; axis++) {
            first.along[axis] = 0;
            first.along[axis + 1]++;
        }
    }
    for (auto *other = totals + 1; other < totals + sizeof totals / sizeof *totals; other++)
        totals[0].merge(*other);
    return totals[0];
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
static inline void loop_over_range(const kgen_piece &piece, Body body, Results results = Results())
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

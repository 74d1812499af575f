/* A scan on the cpu backend. The range is cut into chunks. The threads total some chunks, one
 * thread combines those totals, and the threads then make the final calls while the data is still
 * in a cache. The chunks depend on the range alone, so any number of threads gives the same bits.
 */
#ifndef KGEN_WRAPPER_HOST_SCAN_H
#define KGEN_WRAPPER_HOST_SCAN_H

#include <kgen/wrapper/host.h>
#include <kgen/wrapper/scan_calls.h>

#include <type_traits>

namespace kgen
{

/* Combines the contributions of `count` indices into `running`. The body and the piece are copies,
 * as in loop_over_box(). */
template <class Types, bool IsFinal, class Body, class Totals>
__attribute__((flatten, noinline)) static Totals
scan_chunk(Body body, const kgen_piece piece, uint32_t first, int count, Totals running)
{
    for (int done = 0; done < count; done++) {
        const auto index = scan_index(Types(), piece, first, uint32_t(done));
        Totals contribution;
        first_call<Totals>{contribution}(body, index);
        if constexpr (IsFinal)
            final_call<Totals>{running}(body, index);
        running.merge(contribution);
    }
    return running;
}

/* Scans up to `Chunks` chunks from `start` on. */
template <class Types, uint64_t Length, uint64_t Chunks, class Body, class Totals>
static void scan_chunks(const Body &body, const kgen_piece &piece, uint64_t start, Totals &running)
{
    const auto least = [](uint64_t a, uint64_t b) { return a < b ? a : b; };
    const uint64_t count = least(piece.count[0] - start, Chunks * Length);
    const uint64_t chunks = (count - 1) / Length + 1;
    Totals of_chunks[Chunks];
    auto for_each_chunk = [&](auto is_final) {
        in_parallel(chunks, [&](uint64_t begin, uint64_t end) {
            for (uint64_t chunk = begin; chunk < end; chunk++)
                of_chunks[chunk] = scan_chunk<Types, decltype(is_final)::value>(
                    body, piece, uint32_t(start + chunk * Length),
                    int(least(count - chunk * Length, Length)), of_chunks[chunk]);
        });
    };
    for_each_chunk(std::false_type());
    for (uint64_t chunk = 0; chunk < chunks; chunk++) {
        const Totals own = of_chunks[chunk];
        of_chunks[chunk] = running;
        running.merge(own);
    }
    for_each_chunk(std::true_type());
}

/* A range of fewer than `Grain` indices is not worth a team of threads. */
template <class Types, uint64_t Grain, class Body, class Results>
static inline void scan_on_host(const kgen_piece &piece, Body body, Results results)
{
    constexpr uint64_t most_chunks = 256;
    /* The threads go over the range twice, so they need more indices to gain. */
    constexpr uint64_t fewest_chunks = 4;
    typename Results::totals running;
    if (!piece.is_first)
        results.load(running);
    if (piece.count[0] < fewest_chunks * Grain)
        running = scan_chunk<Types, true>(body, piece, 0, int(piece.count[0]), running);
    else
        for (uint64_t start = 0; start < piece.count[0]; start += most_chunks * Grain)
            scan_chunks<Types, Grain, most_chunks>(body, piece, start, running);
    results.store(running);
}

} // namespace kgen

#endif

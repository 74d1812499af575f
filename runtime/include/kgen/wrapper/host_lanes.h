/* A lane loop on the cpu backend. One thread runs all its iterations, 16 at a time where they are
 * independent, so that the compiler can vectorise them. */
#ifndef KGEN_WRAPPER_HOST_LANES_H
#define KGEN_WRAPPER_HOST_LANES_H

#include <kgen/wrapper/host.h>
#include <kgen/wrapper/lane_loops.h>

namespace kgen
{

struct one_thread {
};

/* A reduction keeps one total for each of the 16 ways. It can then be vectorised, and the order of
 * its additions is still kgen's and not the compiler's. */
template <bool MayVectorise, class Rounds, class Results, class Body>
KGEN_DEVICE_INLINE bool vectorise_loop(one_thread /*lanes*/, const Rounds rounds,
                                       const Results &results, Body body)
{
    using number = typename Rounds::number;
    using counter = typename Rounds::counter_type;
    constexpr int ways = 16;
    typename Results::totals totals;
    results.load(totals);
    /* A temporary in the loop itself would become an array, with an element for each way. */
    const auto call = [&](auto &own, counter value) { own.pass_to(body, place(), value); };
    number done = 0;
    if (MayVectorise && !rounds.is_serial && !rounds.has_overlap && rounds.count >= ways) {
        typename Results::totals of_ways[ways];
        /* In the counter's own type, a compiler can see that the addresses are consecutive. */
        const auto step = decltype(+counter())(rounds.step);
        for (; rounds.count - done >= ways; done += ways) {
            const counter first = rounds.at(done);
            KGEN_INDEPENDENT
            for (int way = 0; way < ways; way++)
                call(of_ways[way], counter(first + way * step));
        }
        for (const auto &way : of_ways)
            totals.merge(way);
    }
    for (; done < rounds.count; done++)
        call(totals, rounds.at(done));
    results.store(totals);
    return true;
}

} // namespace kgen

#endif

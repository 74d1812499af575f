/* Times kgen and one baseline on a host that other work shares. The host's speed changes suddenly,
 * but two calls in a row mostly see the same speed. So the rounds are ranked by their ratio. */
#ifndef KGEN_BENCH_HOST_PAIRS_H
#define KGEN_BENCH_HOST_PAIRS_H

#include "bench.h"

#include <array>

using Pair = std::array<bench::Contender, 2>; /* kgen first */
using Seconds = std::array<double, 2>;

/* The times of the round whose ratio is the median. */
inline Seconds median_round(const Pair &pair, int rounds)
{
    std::vector<Seconds> times(rounds);
    for (int round = 0; round < rounds; round++)
        for (const int who : {round % 2, 1 - round % 2})
            times[round][who] = bench::host_seconds(pair[who]);
    std::sort(times.begin(), times.end(),
              [](const Seconds &a, const Seconds &b) { return a[0] / a[1] < b[0] / b[1]; });
    return times[rounds / 2];
}

/* The worst of many short measurements is mostly noise, so one that is near a miss is replaced by
 * a longer one, whatever that shows. */
inline Seconds seconds_of(const Pair &pair)
{
    constexpr int rounds = 15;
    constexpr double longer_seconds = 0.2;
    const Seconds first = median_round(pair, rounds);
    if (first[1] >= 0.98 * first[0])
        return first;
    return median_round(pair, std::max(3 * rounds, int(longer_seconds / (first[0] + first[1]))));
}

#endif

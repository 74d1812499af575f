/* Times kernels that are meant to do the same work, after checking that each does it. */
#ifndef KGEN_BENCH_TEAMS_TIMING_H
#define KGEN_BENCH_TEAMS_TIMING_H

#include "bench.h"

/* Each runs once on a zeroed `out`, which must then hold `expected`, and is then timed. */
template <class T>
std::vector<double>
verified_seconds(const std::string &work, const std::vector<bench::Contender> &contenders,
                 const bench::Array<T> &out, const std::vector<T> &expected, double tolerance = 0)
{
    for (const bench::Contender &contender : contenders) {
        bench::require(kgen_memset(nullptr, out.data(), 0, out.bytes()));
        contender();
        bench::verify_near(out.download(), expected, tolerance, work);
    }
    bench::Timing timing;
    timing.calls = 4;
    return bench::median_seconds(nullptr, contenders, timing);
}

inline void report_times(const std::string &work, const std::string &baseline, double ours,
                         double theirs, double target)
{
    bench::report(work, baseline, bench::microseconds(ours), bench::microseconds(theirs), target);
}

constexpr double within_2_percent = 1 / 1.02, within_5_percent = 1 / 1.05;

#endif

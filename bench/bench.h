/* What every benchmark program shares: random data, fair timing, verification and result rows.
 *
 *     bench::Array<float> x(bench::random_values<float>(n, 1));
 *     const auto seconds = bench::median_seconds(stream, {with_kgen, by_hand});
 *     bench::verify(x.download() == expected, "scale");
 *     bench::report("scale f32", "by hand", bench::bandwidth(bytes, seconds[0]),
 *                   bench::bandwidth(bytes, seconds[1]), 0.97);
 *
 * Host code in C++17, for the cpu and cuda backends alike. */
#ifndef KGEN_BENCH_H
#define KGEN_BENCH_H

#include "report.h"

#include <kgen.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <functional>
#include <random>
#include <type_traits>
#include <vector>

namespace bench
{

/* A wrong result ends the program, so verify before reporting. */
inline void verify(bool is_right, const std::string &what)
{
    if (!is_right)
        fail("wrong result: " + what);
}

inline void require(kgen_status status)
{
    if (status != KGEN_OK)
        fail(kgen_last_error());
}

/* The tolerance is relative for expected values above 1. */
template <class T>
void verify_near(const std::vector<T> &actual, const std::vector<T> &expected, double tolerance,
                 const std::string &what)
{
    verify(actual.size() == expected.size(), what + ": the sizes differ");
    for (size_t at = 0; at < actual.size(); at++) {
        const auto got = static_cast<double>(actual[at]);
        const auto wanted = static_cast<double>(expected[at]);
        if (!(std::fabs(got - wanted) <= tolerance * std::max(1.0, std::fabs(wanted))))
            verify(false, what + "[" + std::to_string(at) + "] is " + std::to_string(got) +
                              ", not " + std::to_string(wanted));
    }
}

/* Integers over their whole range; any other type in [-1, 1). */
template <class T> std::vector<T> random_values(size_t count, uint64_t seed)
{
    std::vector<T> values(count);
    uint64_t state = std::mt19937_64(seed)();
    for (T &value : values) {
        /* Xorshift: a gigabyte of mt19937 would take longer than the benchmark. */
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        if constexpr (std::is_integral_v<T>)
            value = static_cast<T>(state);
        else
            value = static_cast<T>(static_cast<double>(state >> 11) * 0x1p-52 - 1);
    }
    return values;
}

/* An array in device memory. */
template <class T> class Array
{
  public:
    explicit Array(size_t count) : count_(count) { require(kgen_malloc(&memory_, bytes())); }
    explicit Array(const std::vector<T> &values) : Array(values.size()) { upload(values); }
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;
    ~Array() { kgen_free(memory_); }

    T *data() const { return static_cast<T *>(memory_); }
    size_t size() const { return count_; }
    size_t bytes() const { return count_ * sizeof(T); }

    /* Both wait for the work on every stream. */
    void upload(const std::vector<T> &values)
    {
        verify(values.size() == count_, "an upload of another size");
        copy(memory_, values.data());
    }

    std::vector<T> download() const
    {
        std::vector<T> values(count_);
        copy(values.data(), memory_);
        return values;
    }

  private:
    void copy(void *to, const void *from) const
    {
        require(kgen_device_sync());
        require(kgen_copy(nullptr, to, from, bytes()));
        require(kgen_device_sync());
    }

    size_t count_;
    void *memory_ = nullptr;
};

/* One way to do the work: kgen's, or a baseline's. */
using Contender = std::function<void()>;

struct Timing {
    int rounds = 15;
    int calls = 1; /* in one measurement; raise it for work of a few microseconds */
    int warm_up_rounds = 2;
    bool starts_untimed = false; /* each measurement follows an untimed run of the same work */
};

/* The median of `measure` for each contender. They take turns, and a different one starts each
 * round, so that a drifting clock or a warm cache favours none. */
inline std::vector<double> medians(const std::vector<Contender> &contenders, Timing timing,
                                   const std::function<double(const Contender &)> &measure)
{
    std::vector<std::vector<double>> samples(contenders.size());
    for (int round = 0; round < timing.warm_up_rounds + timing.rounds; round++) {
        for (size_t turn = 0; turn < contenders.size(); turn++) {
            const size_t who = (turn + static_cast<size_t>(round)) % contenders.size();
            const double seconds = measure([&] {
                for (int call = 0; call < timing.calls; call++)
                    contenders[who]();
            });
            if (round >= timing.warm_up_rounds)
                samples[who].push_back(seconds / timing.calls);
        }
    }
    std::vector<double> result;
    for (std::vector<double> &times : samples) {
        std::sort(times.begin(), times.end());
        result.push_back(times[times.size() / 2]);
    }
    return result;
}

/* Seconds per call of each contender's work on `stream`, between two events. */
inline std::vector<double>
median_seconds(kgen_stream stream, const std::vector<Contender> &contenders, Timing timing = {})
{
    kgen_event start = nullptr, stop = nullptr;
    require(kgen_event_create(&start));
    require(kgen_event_create(&stop));
    std::vector<double> result = medians(contenders, timing, [&](const Contender &work) {
        float milliseconds = 0;
        if (timing.starts_untimed)
            work();
        require(kgen_event_record(stream, start));
        work();
        require(kgen_event_record(stream, stop));
        require(kgen_event_elapsed(start, stop, &milliseconds));
        return static_cast<double>(milliseconds) * 1e-3;
    });
    require(kgen_event_destroy(start));
    require(kgen_event_destroy(stop));
    return result;
}

/* Seconds that the host spends in the call, not counting work that it leaves on the device. */
inline double host_seconds(const Contender &work)
{
    const auto start = std::chrono::steady_clock::now();
    work();
    const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
    require(kgen_device_sync());
    return spent.count();
}

inline std::vector<double> median_host_seconds(const std::vector<Contender> &contenders,
                                               Timing timing = {})
{
    return medians(contenders, timing, host_seconds);
}

} // namespace bench

#endif

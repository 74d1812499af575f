/* Verifies and times one loop on one box. */
#ifndef KGEN_BENCH_LOOPS_MEASURE_H
#define KGEN_BENCH_LOOPS_MEASURE_H

#include "contenders.h"

/* torch_loops.py makes the same data, from the same seeds. */
enum Seed { seed_c = 1, seed_d, seed_e, seed_f, seed_weights, seed_a };

/* In [0, 1), so that the loops' thresholds split the values as they are meant to. */
template <class T> void fill_positive(const bench::Array<T> &array, Seed seed)
{
    bench::fill_random(array, seed);
    bench::by_hand(nullptr, array.size(), [values = array.data()] __device__(size_t i) {
        values[i] = T(fabs(double(values[i])));
    });
    bench::require(cudaDeviceSynchronize());
}

/* A sum with random weights: results in two processes agree if their checksums do. */
template <class T> double checksum(const bench::Array<T> &array)
{
    constexpr size_t threads = 1 << 16;
    const bench::Array<float> weights(array.size());
    const bench::Array<double> sums(threads);
    bench::fill_random(weights, seed_weights);
    bench::by_hand(nullptr, threads,
                   [values = array.data(), weight = weights.data(), count = array.size(),
                    sum = sums.data()] __device__(size_t thread) {
                       double own = 0;
                       for (size_t i = thread; i < count; i += threads)
                           own += double(values[i]) * weight[i];
                       sum[thread] = own;
                   });
    double total = 0;
    for (const double sum : sums.download())
        total += sum;
    return total;
}

/* The arrays that loops only read. */
template <class T> struct Inputs {
    const bench::Array<T> c, d, e, f;

    explicit Inputs(size_t cells) : c(cells), d(cells), e(cells), f(cells)
    {
        fill_positive(c, seed_c);
        fill_positive(d, seed_d);
        fill_positive(e, seed_e);
        fill_positive(f, seed_f);
    }
};

template <class T> class Trial
{
  public:
    Trial(const Loop<T> &loop, const Box &box, const Inputs<T> &inputs, kgen_stream stream)
        : loop_(loop), output_(box.cells), job_{stream,          box,
                                                T(0.25F),        output_.data(),
                                                inputs.c.data(), inputs.d.data(),
                                                inputs.e.data(), inputs.f.data()}
    {
    }

    /* The ways may fuse multiplications and additions differently. */
    void verify(const std::string &what, double epsilon) const
    {
        bench::verify_agree(contenders(), output_, what, 16 * epsilon);
    }

    double checksum_of_kgen() const
    {
        fill_positive(output_, seed_a);
        loop_.ways[with_kgen](job_);
        bench::require(kgen_device_sync());
        return checksum(output_);
    }

    /* By Way. Launches are replayed as graphs, which are longer for smaller boxes. */
    std::vector<double> seconds() const
    {
        constexpr int rounds = 7;
        const int replays = int(std::clamp<size_t>(full_size / 2 / job_.box.indices(), 2, 64));
        std::vector<bench::Contender> graphs;
        for (const bench::Contender &contender : contenders())
            graphs.push_back(bench::as_graph(job_.stream, contender, replays));
        std::vector<double> result = bench::device_seconds(job_.stream, graphs, rounds);
        for (double &time : result)
            time /= replays;
        return result;
    }

    /* Two graphs of the same short launches can differ by a few percent however often they are
     * replayed, so this is the median over several new ones. */
    std::vector<double> steady_seconds() const
    {
        constexpr int repeats = 9;
        std::vector<double> samples[way_count], result;
        for (int repeat = 0; repeat < repeats; repeat++) {
            const std::vector<double> times = seconds();
            for (int way = 0; way < way_count; way++)
                samples[way].push_back(times[way]);
        }
        for (std::vector<double> &times : samples) {
            std::sort(times.begin(), times.end());
            result.push_back(times[repeats / 2]);
        }
        return result;
    }

  private:
    std::vector<bench::Contender> contenders() const
    {
        std::vector<bench::Contender> all;
        for (const auto way : loop_.ways)
            all.push_back([this, way] { way(job_); });
        return all;
    }

    const Loop<T> &loop_;
    const bench::Array<T> output_;
    const Job<T> job_;
};

#endif

/* For the CUDA benchmarks: arrays of a gigabyte are filled and compared where they live. */
#ifndef KGEN_BENCH_ON_GPU_H
#define KGEN_BENCH_ON_GPU_H

#include "bench.h"

namespace bench
{

constexpr size_t gibibyte = size_t(1) << 30;
constexpr int block_threads = 256;

inline void require(cudaError_t status)
{
    if (status != cudaSuccess)
        fail(cudaGetErrorString(status));
}

inline unsigned blocks_for(size_t count, unsigned threads = block_threads)
{
    return unsigned((count + threads - 1) / threads);
}

/* The baseline of most rows: body(i) with one index per thread. */
template <class Index, class Body>
__global__ void __launch_bounds__(block_threads) one_index_per_thread(Index count, Body body)
{
    const Index i = Index(blockIdx.x) * block_threads + Index(threadIdx.x);
    if (i < count)
        body(i);
}

template <class Index, class Body> void by_hand(kgen_stream stream, Index count, Body body)
{
    one_index_per_thread<<<blocks_for(count), block_threads, 0, cudaStream_t(stream)>>>(count,
                                                                                        body);
}

/* Integers over their whole range; any other type in [-1, 1). */
template <class T> void fill_random(const Array<T> &array, uint64_t seed)
{
    by_hand(nullptr, array.size(), [values = array.data(), seed] __device__(size_t i) {
        uint64_t bits = (i + (seed << 40)) * 0x9e3779b97f4a7c15U;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
        values[i] = std::is_integral_v<T> ? T(bits >> 32) : T(double(bits >> 11) * 0x1p-52 - 1);
    });
    require(cudaDeviceSynchronize());
}

/* The tolerance is absolute. A NaN never passes. */
template <class T>
void verify_same(const Array<T> &actual, const Array<T> &expected, const std::string &what,
                 double tolerance = 0)
{
    const Array<int> differs(std::vector<int>{0});
    by_hand(nullptr, actual.size(),
            [a = actual.data(), b = expected.data(), flag = differs.data(),
             tolerance] __device__(size_t i) {
                if (!(fabs(double(a[i]) - double(b[i])) <= tolerance))
                    *flag = 1;
            });
    require(cudaGetLastError());
    verify(differs.download()[0] == 0, what);
}

/* Runs each contender once from the same random output, and compares it with the last one. */
template <class T>
void verify_agree(const std::vector<Contender> &contenders, const Array<T> &output,
                  const std::string &what, double tolerance = 0)
{
    const Array<T> expected(output.size());
    for (auto contender = contenders.rbegin(); contender != contenders.rend(); ++contender) {
        fill_random(output, 99);
        (*contender)();
        require(cudaDeviceSynchronize());
        if (contender == contenders.rbegin())
            require(cudaMemcpy(expected.data(), output.data(), output.bytes(),
                               cudaMemcpyDeviceToDevice));
        else
            verify_same(output, expected, what, tolerance);
    }
}

/* For a suite with short kernels, whose times this affects. */
inline void note_early_start()
{
    std::puts(
        "  On sm_90 and later, many kgen kernels start early (programmatic dependent launch).\n"
        "  The baselines do not use it, so it is a part of any gain on a small range.");
}

inline kgen_stream new_stream()
{
    kgen_stream stream = nullptr;
    require(kgen_stream_create(&stream));
    return stream;
}

/* Replaying `calls` calls as a graph shows the device's time for work that is shorter than its
 * launch. The graph lives as long as the program. */
inline Contender as_graph(kgen_stream stream, const Contender &work, int calls)
{
    kgen_graph graph = nullptr;
    require(kgen_graph_begin(stream));
    for (int call = 0; call < calls; call++)
        work();
    require(kgen_graph_end(stream, &graph));
    return [=] { require(kgen_graph_launch(stream, graph)); };
}

/* Seconds per call on the device. An untimed call keeps the device busy while the timed one is
 * queued, so the host's latency is left out. */
inline std::vector<double> device_seconds(kgen_stream stream,
                                          const std::vector<Contender> &contenders, int rounds,
                                          int calls = 1)
{
    return median_seconds(
        stream, contenders,
        {.rounds = rounds, .calls = calls, .warm_up_rounds = 1, .starts_untimed = true});
}

/* Bytes read plus bytes written by the vendor's copy of a gibibyte. */
inline Figure copy_bandwidth(kgen_stream stream)
{
    const Array<double> to(gibibyte / sizeof(double)), from(to.size());
    fill_random(from, 1);
    const Contender copy = [&] { require(kgen_copy(stream, to.data(), from.data(), to.bytes())); };
    return bandwidth(2.0 * double(to.bytes()), device_seconds(stream, {copy}, 41)[0]);
}

} // namespace bench

#endif

/* kgen_block_sum against cub::BlockReduce: once for each row of an array, where CUB needs a barrier
 * less, and in a loop that does little else. */
#include <cub/block/block_reduce.cuh>

#include "sum_bodies.h"
#include "sum_teams.kgen.h"
#include "teams.h"
#include "timing.h"

#include <numeric>

struct WithCub {
    template <class T> static __device__ T for_first(T value)
    {
        using Reduce = cub::BlockReduce<T, threads>;
        __shared__ typename Reduce::TempStorage storage;
        return Reduce(storage).Sum(value);
    }

    /* The one barrier serves both the broadcast and the storage's next use. */
    template <class T> static __device__ T for_all(T value)
    {
        __shared__ T total;
        value = for_first(value);
        if (threadIdx.x == 0)
            total = value;
        __syncthreads();
        return total;
    }
};

template <class T> __global__ void __launch_bounds__(threads) cub_rows(const T *values, T *sums)
{
    sum_row<WithCub>(values, sums);
}

template <class T> __global__ void __launch_bounds__(threads) cub_loop(const T *values, T *relaxed)
{
    relax<WithCub>(values, relaxed);
}

template <class T> using Launcher = kgen_status (*)(kgen_stream, kgen_grid, const T *, T *);

template <class T>
static void compare(const std::string &work, unsigned blocks, Launcher<T> ours,
                    void (*theirs)(const T *, T *), const std::vector<T> &values,
                    const std::vector<T> &expected, double target)
{
    const bench::Array<T> in(values), out(expected.size());
    const std::vector<double> seconds = verified_seconds(
        work,
        {[&] { bench::require(ours(nullptr, kgen_blocks(blocks, 1, 1), in.data(), out.data())); },
         [&] { theirs<<<blocks, threads>>>(in.data(), out.data()); }},
        out, expected, std::is_integral_v<T> ? 0 : 1e-4);
    report_times(work, "cub::BlockReduce", seconds[0], seconds[1], target);
}

template <class T> static void compare_rows(const std::string &type, Launcher<T> ours)
{
    constexpr unsigned blocks = 1 << 16;
    const std::vector<T> values = bench::random_values<T>(blocks * threads * items, 1);
    std::vector<T> expected(blocks);
    for (size_t at = 0; at < values.size(); at++)
        expected[at / (threads * items)] += values[at];
    compare("block sum of rows, " + type, blocks, ours, cub_rows<T>, values, expected,
            within_5_percent);
}

template <class T>
static void compare_loop(const std::string &type, Launcher<T> ours,
                         double target = within_5_percent)
{
    constexpr unsigned blocks = 8192;
    const std::vector<T> values = bench::random_values<T>(blocks * threads, 2);
    std::vector<T> expected = values;
    for (T *block = expected.data(); block < expected.data() + expected.size(); block += threads) {
        T sum = std::accumulate(block, block + threads, T(0)), taken = 0;
        for (unsigned round = 0; round < rounds; round++) {
            taken += sum * share<T>;
            sum -= sum * share<T> * T(threads);
        }
        std::for_each(block, block + threads, [&](T &value) { value -= taken; });
    }
    compare("block sum loop, " + type, blocks, ours, cub_loop<T>, values, expected, target);
}

void compare_block_sums()
{
    compare_rows("f32", rows_f32_launch);
    compare_rows("u32", rows_u32_launch);
    compare_loop("f32", loop_f32_launch);
    compare_loop("f64", loop_f64_launch);
    compare_loop("u32", loop_u32_launch);
    compare_loop("f32, any shape", loop_any_shape_launch, 0);
}

// What a launch costs the host, and what a graph saves.
#include "on_gpu.h"
#include "step.kgen.h"

using namespace bench;

__global__ void __launch_bounds__(block_threads)
    step_by_hand(int n, float a, const float *x, float *y)
{
    const int i = int(blockIdx.x * block_threads + threadIdx.x);
    if (i < n)
        y[i] += a * x[i];
}

struct Steps {
    const int n;
    const Array<float> x{size_t(n)}, y{size_t(n)};
    kgen_stream stream = new_stream();

    explicit Steps(int count) : n(count) { fill_random(x, 1); }

    void with_kgen() const { require(step_launch(stream, kgen_upto(n), 0.5F, x.data(), y.data())); }

    void with_restrict() const
    {
        require(restricted_step_launch(stream, kgen_upto(n), 0.5F, x.data(), y.data()));
    }

    void with_chevrons() const
    {
        step_by_hand<<<blocks_for(n), block_threads, 0, cudaStream_t(stream)>>>(n, 0.5F, x.data(),
                                                                                y.data());
    }
};

static void host_time()
{
    const Steps steps(1000);
    const std::vector<Contender> contenders = {
        [&] { steps.with_restrict(); }, [&] { steps.with_kgen(); }, [&] { steps.with_chevrons(); }};
    verify_agree(contenders, steps.y, "launch");
    // Few enough calls that the driver's queue never fills.
    const auto seconds = median_host_seconds(contenders, {.rounds = 301, .calls = 100});
    report("host time of a launch", "<<<>>>", microseconds(seconds[0]), microseconds(seconds[2]),
           1 / 1.05);
    report("the same, if it may start early", "<<<>>>", microseconds(seconds[1]),
           microseconds(seconds[2]), 1 / 1.05);
}

// The race check remembers a launch that has passed, so this one moves an array each time.
static void host_time_with_new_pointers()
{
    constexpr int count = 1000, places = 4096;
    const Steps steps(count + places);
    int place = 0;
    const std::vector<Contender> contenders = {
        [&] {
            require(restricted_step_launch(steps.stream, kgen_upto(count), 0.5F,
                                           steps.x.data() + place, steps.y.data()));
        },
        [&] {
            step_by_hand<<<blocks_for(count), block_threads, 0, cudaStream_t(steps.stream)>>>(
                count, 0.5F, steps.x.data() + place, steps.y.data());
        }};
    verify_agree(contenders, steps.y, "new pointers");
    std::vector<Contender> moving;
    for (const Contender &contender : contenders)
        moving.emplace_back([&] {
            place = (place + 1) % places;
            contender();
        });
    const auto seconds = median_host_seconds(moving, {.rounds = 301, .calls = 100});
    report("host time, with a new pointer each time", "<<<>>>", microseconds(seconds[0]),
           microseconds(seconds[1]), 1 / 1.05);
}

static void graph_replay()
{
    constexpr int kernels = 100;
    const Steps steps(1000);
    const Contender plain = [&] {
        for (int kernel = 0; kernel < kernels; kernel++)
            steps.with_kgen();
    };
    const std::vector<Contender> contenders = {as_graph(steps.stream, plain, 1), plain};
    verify_agree(contenders, steps.y, "graph");
    const auto seconds = median_seconds(steps.stream, contenders, {.rounds = 31, .calls = 10});
    report("100 small kernels as a graph", "plain launches", microseconds(seconds[0]),
           microseconds(seconds[1]), 4);
}

// Both are staged; the one with restrict is launched plainly.
static void chain(int log_size)
{
    const Steps steps(1 << log_size);
    const std::vector<Contender> contenders = {[&] { steps.with_kgen(); },
                                               [&] { steps.with_restrict(); }};
    verify_agree(contenders, steps.y, "chain");
    const auto seconds = median_seconds(steps.stream, contenders, {.calls = 200});
    report("a chain of kernels, 2^" + std::to_string(log_size), "without starting early",
           microseconds(seconds[0]), microseconds(seconds[1]), 0.99);
}

int main()
{
    host_time();
    graph_replay();
    for (const int log_size : {19, 21, 23})
        chain(log_size);
    host_time_with_new_pointers();
}

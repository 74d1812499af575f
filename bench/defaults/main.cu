// The shapes that kgen picks must never lose to one index per thread.
// NOLINTFILE: on_gpu.h needs nvcc.
#include "bodies.cu"
#include "bodies.kgen.h"
#include "on_gpu.h"

#include <kgen/abi.h>

using namespace bench;

static kgen_stream stream = new_stream();

static bool starts_early(const kgen_kernel &kernel)
{
    return std::any_of(
        kernel.variants, kernel.variants + kernel.variant_count,
        [](const kgen_variant &variant) { return variant.flags & KGEN_VARIANT_WAITS; });
}

// Short work is timed twice: as launched, where the host sets the pace, and as a graph.
template <class T, class Body>
static void compare(const std::string &name, const kgen_kernel &kernel, int n, const Array<T> &out,
                    const std::function<kgen_status()> &launch, Body body)
{
    constexpr int replays = 200;
    const std::string work =
        name + (starts_early(kernel) ? " (starts early), " : ", ") + std::to_string(n);
    const std::vector<Contender> contenders = {[&] { require(launch()); },
                                               [&] { by_hand(stream, n, body); }};
    verify_agree(contenders, out, work, 64 * std::numeric_limits<T>::epsilon());
    const bool is_short = n < 1 << 22;
    auto seconds = median_seconds(stream, contenders,
                                  {.rounds = is_short ? 151 : 31, .calls = is_short ? replays : 2});
    report(work, "one index per thread", microseconds(seconds[0]), microseconds(seconds[1]), 0.97);
    if (!is_short)
        return;
    seconds = median_seconds(
        stream,
        {as_graph(stream, contenders[0], replays), as_graph(stream, contenders[1], replays)},
        {.rounds = 31});
    report(work + ", replayed", "one index per thread", microseconds(seconds[0] / replays),
           microseconds(seconds[1] / replays), 0.97);
}

void single_precision_rows(int n)
{
    const Array<float> output(n), input(n);
    fill_random(input, 1);
    float *out = output.data();
    const float *in = input.data();
    compare(
        "saxpy", saxpy_kgen_info, n, output,
        [&] { return saxpy_launch(stream, kgen_upto(n), 0.5F, in, out); },
        [=] __device__(int i) { saxpy(i, 0.5F, in, out); });
    const Array<unsigned> places(n);
    fill_random(places, 2);
    const unsigned *from = places.data(), mask = (1U << std::ilogb(n)) - 1;
    compare(
        "gather", gather_kgen_info, n, output,
        [&] { return gather_launch(stream, kgen_upto(n), out, in, from, mask); },
        [=] __device__(int i) { gather(i, out, in, from, mask); });
    compare(
        "gelu", gelu_kgen_info, n, output,
        [&] { return gelu_launch(stream, kgen_upto(n), out, in); },
        [=] __device__(int i) { gelu(i, out, in); });
}

void double_precision_rows(int n)
{
    const Array<double> output(n), input(n);
    fill_random(input, 1);
    double *out = output.data();
    const double *in = input.data();
    compare(
        "40 live doubles", oscillate_kgen_info, n, output,
        [&] { return oscillate_launch(stream, kgen_upto(n), out, in); },
        [=] __device__(int i) { oscillate(i, out, in); });
    compare(
        "exp and pow", rate_kgen_info, n, output,
        [&] { return rate_launch(stream, kgen_upto(n), out, in); },
        [=] __device__(int i) { rate(i, out, in); });
}

int main()
{
    note_early_start();
    for (const int n : {1000, 100000, 600000, 8800000, 1 << 26})
        single_precision_rows(n);
    for (const int n : {300000, 1 << 24})
        double_precision_rows(n);
}

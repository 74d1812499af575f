// Exclusive sums against cub::DeviceScan, and a compaction against cub::DeviceSelect. CUB's scratch
// is allocated beforehand.
#include "kernels.kgen.h"
#include "on_gpu.h"

#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>
#include <memory>

using namespace bench;

struct IsPositive {
    __device__ bool operator()(float value) const { return value > 0; }
};

struct Size {
    const char *name;
    int count, calls;
    double target;
};

template <class T>
static void verify_repeats(const Contender &work, const Array<T> &out, const std::string &what)
{
    const Array<T> first(out.size());
    work();
    require(cudaDeviceSynchronize());
    require(cudaMemcpy(first.data(), out.data(), out.bytes(), cudaMemcpyDeviceToDevice));
    for (int run = 0; run < 10; run++) {
        fill_random(out, 99);
        work();
        require(cudaDeviceSynchronize());
        verify_same(out, first, what + " repeats");
    }
}

// `with_cub` takes its scratch and the size of that, which it sets if the scratch is null.
template <class WithCub> static Contender with_scratch(WithCub with_cub)
{
    size_t bytes = 0;
    require(with_cub(nullptr, bytes));
    const auto scratch = std::make_shared<Array<char>>(bytes);
    return [=]() mutable { require(with_cub(scratch->data(), bytes)); };
}

static void time_both(kgen_stream stream, const std::string &work, const char *baseline,
                      const std::vector<Contender> &both, double bytes, Size size)
{
    const auto seconds = median_seconds(stream, both, {.calls = size.calls});
    report(work, baseline, bandwidth(bytes, seconds[0]), bandwidth(bytes, seconds[1]), size.target);
}

// A `shift` of 1 leaves the arrays aligned differently.
template <class T> static void compare_sum(const std::string &type, Size size, int shift = 0)
{
    const std::string work = "exclusive sum " + type + size.name + (shift ? ", misaligned" : "");
    kgen_stream stream = new_stream();
    const Array<T> input(size.count + shift), out(size.count), sum(1);
    fill_random(input, 1);
    const T *x = input.data() + shift;
    const std::vector<Contender> both = {
        [&] {
            require(exclusive_launch(stream, kgen_upto(size.count), x, out.data(), sum.data()));
        },
        with_scratch([&](void *scratch, size_t &bytes) {
            return cub::DeviceScan::ExclusiveSum(scratch, bytes, x, out.data(), size.count,
                                                 cudaStream_t(stream));
        })};
    // A sum of n random terms is about sqrt(n) in size, and CUB rounds it once for each tile.
    verify_agree(both, out, work, std::is_integral_v<T> ? 0 : 2e-5 * std::sqrt(size.count));
    verify_repeats(both[0], out, work);
    time_both(stream, work, "cub::DeviceScan", both, 2.0 * double(out.bytes()), size);
}

static void compare_compaction(Size size)
{
    const std::string work = std::string("compaction f32") + size.name;
    kgen_stream stream = new_stream();
    const Array<float> x(size.count), out(size.count);
    const Array<long> counts(2);
    fill_random(x, 1);
    const std::vector<Contender> both = {
        [&] {
            require(keep_positive_launch(stream, kgen_upto(size.count), x.data(), out.data(),
                                         counts.data()));
        },
        with_scratch([&](void *scratch, size_t &bytes) {
            return cub::DeviceSelect::If(scratch, bytes, x.data(), out.data(), counts.data() + 1,
                                         size.count, IsPositive(), cudaStream_t(stream));
        })};
    verify_agree(both, out, work);
    const std::vector<long> kept = counts.download();
    verify(kept[0] == kept[1], work + ": the count");
    verify_repeats(both[0], out, work);
    time_both(stream, work, "cub::DeviceSelect", both, double(size.count + kept[0]) * sizeof(float),
              size);
}

int main()
{
    const Size large = {"", 1 << 28, 2, 0.9};
    compare_sum<unsigned>("i32", large);
    compare_sum<float>("f32", large);
    compare_compaction(large);
    compare_sum<float>("f32", {"", large.count, large.calls, 0}, 1);
    for (const Size size : {Size{", 2^24", 1 << 24, 20, 0}, Size{", 2^22", 1 << 22, 50, 0},
                            Size{", 2^20", 1 << 20, 100, 0}, Size{", 2^16", 1 << 16, 100, 0}}) {
        compare_sum<float>("f32", size);
        compare_compaction(size);
    }
}

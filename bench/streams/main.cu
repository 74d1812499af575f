// Streaming loops on arrays of 1 GiB, against cub::DeviceTransform and one index per thread.
#include "loops.cu"
#include "loops.kgen.h"
#include "on_gpu.h"

#include <cub/device/device_transform.cuh>
#include <cuda/functional>

using namespace bench;

template <class T> struct Loops {
    const std::string type;
    const int n = int(gibibyte / sizeof(T));
    const Array<T> output{size_t(n)}, first{size_t(n)}, second{size_t(n)};
    kgen_stream stream = new_stream();

    explicit Loops(const std::string &name) : type(name)
    {
        fill_random(first, 1);
        fill_random(second, 2);
    }

    template <class Body, class Operation, class... Inputs>
    void compare(const std::string &loop, const std::function<kgen_status()> &launch, Body body,
                 Operation operation, Inputs... inputs)
    {
        const std::vector<Contender> contenders = {
            [&] { require(launch()); },
            [&] {
                require(cub::DeviceTransform::Transform(cuda::std::make_tuple(inputs...),
                                                        output.data(), n, operation,
                                                        cudaStream_t(stream)));
            },
            [&] { by_hand(stream, n, body); }};
        const std::string work = loop + " " + type;
        verify_agree(contenders, output, work);
        const auto seconds = median_seconds(stream, contenders, {.calls = 2});
        const double bytes = double(gibibyte) * (1 + sizeof...(Inputs));
        report(work, "cub::DeviceTransform", bandwidth(bytes, seconds[0]),
               bandwidth(bytes, seconds[1]), 0.97);
        report(work, "one index per thread", bandwidth(bytes, seconds[0]),
               bandwidth(bytes, seconds[2]));
    }

    void run_triad()
    {
        T *a = output.data();
        const T *b = first.data(), *c = second.data(), s = 3;
        compare(
            "triad", [&] { return triad_launch(stream, kgen_upto(n), s, a, b, c); },
            [=] __device__(int i) { triad(i, s, a, b, c); },
            cuda::proclaim_copyable_arguments([=] __device__(T x, T y) -> T { return x + s * y; }),
            b, c);
    }

    void run_all()
    {
        T *a = output.data();
        const T *b = first.data(), *c = second.data(), s = 3;
        const kgen_range all = kgen_upto(n);
        compare(
            "copy", [&] { return copy_launch(stream, all, a, b); },
            [=] __device__(int i) { copy(i, a, b); },
            cuda::proclaim_copyable_arguments([] __device__(T x) -> T { return x; }), b);
        compare(
            "scale", [&] { return scale_launch(stream, all, s, a, b); },
            [=] __device__(int i) { scale(i, s, a, b); },
            cuda::proclaim_copyable_arguments([=] __device__(T x) -> T { return s * x; }), b);
        compare(
            "add", [&] { return add_launch(stream, all, a, b, c); },
            [=] __device__(int i) { add(i, a, b, c); },
            cuda::proclaim_copyable_arguments([] __device__(T x, T y) -> T { return x + y; }), b,
            c);
        run_triad();
        compare(
            "saxpy", [&] { return saxpy_launch(stream, all, s, a, b); },
            [=] __device__(int i) { saxpy(i, s, a, b); },
            cuda::proclaim_copyable_arguments([=] __device__(T x, T y) -> T { return x + s * y; }),
            a, b);
    }

    // The vendor's own copy shows the memory's bandwidth.
    void run_against_memcpy()
    {
        const auto seconds = median_seconds(
            stream,
            {[&] { require(copy_launch(stream, kgen_upto(n), output.data(), first.data())); },
             [&] { require(kgen_copy(stream, output.data(), first.data(), gibibyte)); }},
            {.calls = 2});
        report("copy " + type, "cudaMemcpy", bandwidth(2.0 * gibibyte, seconds[0]),
               bandwidth(2.0 * gibibyte, seconds[1]));
    }
};

int main()
{
    Loops<double>("f64").run_against_memcpy();
    Loops<double>("f64").run_all();
    Loops<float>("f32").run_all();
    Loops<unsigned char>("u8").run_all();
    Loops<__half>("f16").run_triad();
    Loops<__nv_bfloat16>("bf16").run_triad();
}

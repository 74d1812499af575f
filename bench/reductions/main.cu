// A dot product against cub::DeviceReduce::TransformReduce, whose scratch is allocated beforehand.
#include "dot.kgen.h"
#include "on_gpu.h"

#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/zip_iterator.h>

using namespace bench;

template <class T> struct Product {
    __device__ T operator()(thrust::tuple<T, T> pair) const
    {
        return thrust::get<0>(pair) * thrust::get<1>(pair);
    }
};

template <class T> static long double serial_dot(const Array<T> &x, const Array<T> &y)
{
    const std::vector<T> first = x.download(), second = y.download();
    long double sum = 0;
    for (size_t i = 0; i < first.size(); i++)
        sum += double(first[i]) * double(second[i]);
    return sum;
}

template <class T> static void compare(const std::string &work, int n, int calls, double target)
{
    kgen_stream stream = new_stream();
    const Array<T> x(n), y(n), sums(2);
    fill_random(x, 1);
    fill_random(y, 2);
    size_t scratch_bytes = 0;
    auto with_cub = [&](void *scratch) {
        require(cub::DeviceReduce::TransformReduce(
            scratch, scratch_bytes, thrust::make_zip_iterator(x.data(), y.data()), sums.data() + 1,
            n, cuda::std::plus<T>(), Product<T>(), T(0), cudaStream_t(stream)));
    };
    with_cub(nullptr);
    const Array<char> scratch(scratch_bytes);
    const auto seconds = median_seconds(
        stream,
        {[&] { require(dot_launch(stream, kgen_upto(n), x.data(), y.data(), sums.data())); },
         [&] { with_cub(scratch.data()); }},
        {.calls = calls});

    // A sum of n random terms is about sqrt(n) in size.
    const long double expected = serial_dot(x, y);
    for (const T sum : sums.download())
        verify(std::fabs(sum - expected) <= 50 * std::numeric_limits<T>::epsilon() * std::sqrt(n),
               work);
    const double bytes = 2.0 * double(x.bytes());
    report(work, "cub::DeviceReduce", bandwidth(bytes, seconds[0]), bandwidth(bytes, seconds[1]),
           target);
}

int main()
{
    note_early_start();
    compare<float>("dot f32", gibibyte / sizeof(float), 2, 0.98);
    compare<double>("dot f64", gibibyte / sizeof(double), 2, 0.98);
    compare<float>("dot f32, 2^20", 1 << 20, 200, 1.3);
}

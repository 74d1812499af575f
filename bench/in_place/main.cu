// Loops under `#pragma kgen for` with stream(), against the same bodies as kernels.
#include "bodies.h"
#include "bodies.kgen.h"
#include "on_gpu.h"

using namespace bench;

constexpr double target = 0.98;

static void compare(const std::string &work, kgen_stream stream, const Contender &loop,
                    const Contender &kernel, double bytes, int calls = 2)
{
    const auto seconds = median_seconds(stream, {loop, kernel}, {.rounds = 41, .calls = calls});
    report(work, "the body as a kernel", bandwidth(bytes, seconds[0]), bandwidth(bytes, seconds[1]),
           target);
}

static void compare_saxpy(const std::string &work, kgen_stream stream, int n, int calls)
{
    const Array<float> x(n), y(n);
    fill_random(x, 1);
    const Contender loop = [&] { saxpy_in_place(stream, n, 0.5f, x.data(), y.data()); };
    const Contender kernel = [&] {
        require(saxpy_launch(stream, kgen_upto(n), 0.5f, x.data(), y.data()));
    };
    verify_agree({loop, kernel}, y, work);
    compare(work, stream, loop, kernel, 3.0 * double(x.bytes()), calls);
}

static void compare_smooth(const std::string &work, kgen_stream stream, int n)
{
    const Array<float> in(size_t(n) * n), out(in.size());
    fill_random(in, 1);
    const kgen_range inside = kgen_span(1, n - 1);
    const Contender loop = [&] { smooth_in_place(stream, n, n, in.data(), out.data()); };
    const Contender kernel = [&] {
        require(smooth_launch(stream, inside, inside, n, in.data(), out.data()));
    };
    verify_agree({loop, kernel}, out, work);
    compare(work, stream, loop, kernel, 2.0 * double(in.bytes()));
}

static void compare_heat(const std::string &work, kgen_stream stream, int n)
{
    const Array<double> in(size_t(n) * n * n), out(in.size());
    fill_random(in, 1);
    const kgen_range inside = kgen_span(1, n - 1);
    const Contender loop = [&] { heat_in_place(stream, n, in.data(), out.data()); };
    const Contender kernel = [&] {
        require(heat_launch(stream, inside, inside, inside, n, in.data(), out.data()));
    };
    verify_agree({loop, kernel}, out, work, 1e-14);
    compare(work, stream, loop, kernel, 2.0 * double(in.bytes()));
}

static void compare_row_sums(const std::string &work, kgen_stream stream, int rows, int width)
{
    const Array<float> a(size_t(rows) * width), y(rows);
    fill_random(a, 1);
    const Contender loop = [&] { row_sums_in_place(stream, rows, width, a.data(), y.data()); };
    const Contender kernel = [&] {
        require(
            row_sums_launch(stream, kgen_upto(rows), kgen_upto(width), width, a.data(), y.data()));
    };
    // Only the loop adds to what is there.
    const Contender from_zero = [&] {
        require(kgen_memset(stream, y.data(), 0, y.bytes()));
        loop();
    };
    verify_agree({from_zero, kernel}, y, work);
    compare(work, stream, loop, kernel, double(a.bytes()));
}

int main()
{
    kgen_stream stream = new_stream();
    compare_saxpy("saxpy f32", stream, gibibyte / sizeof(float), 2);
    compare_saxpy("saxpy f32, 2^20", stream, 1 << 20, 200);
    compare_saxpy("saxpy f32, 2^10", stream, 1 << 10, 500);
    compare_smooth("5-point f32", stream, 16384);
    compare_smooth("5-point f32, halo rows", stream, 16386);
    compare_heat("7-point f64", stream, 512);
    compare_row_sums("sums of rows f32", stream, 65536, 4096);
}

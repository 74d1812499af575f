// The cpu backend against hand-written loops that are built with the same flags.
#include "everyday.h"
#include "loops.kgen.h"
#include "pairs.h"

using namespace bench;

using Triad = void(int n, double s, double *a, const double *b, const double *c);

[[gnu::noinline]] static void serial_triad(int n, double s, double *a, const double *b,
                                           const double *c)
{
    for (int i = 0; i < n; i++)
        a[i] = b[i] + s * c[i];
}

[[gnu::noinline]] static void parallel_triad(int n, double s, double *a, const double *b,
                                             const double *c)
{
#pragma omp parallel for simd
    for (int i = 0; i < n; i++)
        a[i] = b[i] + s * c[i];
}

[[gnu::noinline]] static void star7_by_hand(long n, float *__restrict out,
                                            const float *__restrict in)
{
#pragma omp parallel for collapse(2)
    for (long k = 1; k < n - 1; k++) {
        for (long j = 1; j < n - 1; j++) {
#pragma omp simd
            for (long i = 1; i < n - 1; i++) {
                const long c = (k * n + j) * n + i;
                out[c] = 0.4F * in[c] + 0.1F * (in[c - 1] + in[c + 1] + in[c - n] + in[c + n] +
                                                in[c - n * n] + in[c + n * n]);
            }
        }
    }
}

[[gnu::noinline]] static float dot_by_hand(int n, const float *x, const float *y)
{
    float sum = 0;
#pragma omp parallel for simd reduction(+ : sum)
    for (int i = 0; i < n; i++)
        sum += x[i] * y[i];
    return sum;
}

/* Both contenders write the same array, so that neither gets the better-placed pages. */
template <class T>
static Seconds verified_seconds(const Pair &contenders, Array<T> &output, int calls)
{
    std::vector<std::vector<T>> results;
    for (const Contender &contender : contenders) {
        output.upload(std::vector<T>(output.size()));
        contender();
        results.push_back(output.download());
    }
    verify_near(results[0], results[1], 1e-6, "the output");
    const auto repeated = [&](int who) {
        return [&, who] {
            for (int call = 0; call < calls; call++)
                contenders[who]();
        };
    };
    const Seconds seconds = seconds_of({repeated(0), repeated(1)});
    return {seconds[0] / calls, seconds[1] / calls};
}

static Seconds triad_seconds(int n, int calls, Triad *baseline)
{
    Array<double> a(n), b(random_values<double>(n, 1)), c(random_values<double>(n, 2));
    return verified_seconds(
        {[&] { require(triad_launch(nullptr, kgen_upto(n), 3, a.data(), b.data(), c.data())); },
         [&] { baseline(n, 3, a.data(), b.data(), c.data()); }},
        a, calls);
}

static void triad_rows()
{
    constexpr int large = 1 << 25;
    constexpr double bytes = 3.0 * sizeof(double) * large;
    auto seconds = triad_seconds(large, 1, parallel_triad);
    report("cpu triad f64", "omp parallel for simd", bandwidth(bytes, seconds[0]),
           bandwidth(bytes, seconds[1]), 0.95);
    seconds = triad_seconds(1000, 200, parallel_triad);
    report("cpu triad f64, 1000", "omp parallel for simd", microseconds(seconds[0]),
           microseconds(seconds[1]), 1);
    seconds = triad_seconds(1000, 200, serial_triad);
    report("cpu triad f64, 1000", "a plain serial loop", microseconds(seconds[0]),
           microseconds(seconds[1]));
}

static void stencil_row(int n)
{
    const size_t cells = size_t(n) * n * n;
    const kgen_range inner = kgen_span(1, n - 1);
    Array<float> out(cells), in(random_values<float>(cells, 1));
    const auto seconds = verified_seconds(
        {[&] { require(star7_launch(nullptr, inner, inner, inner, n, out.data(), in.data())); },
         [&] { star7_by_hand(n, out.data(), in.data()); }},
        out, 1);
    const double bytes = 2.0 * sizeof(float) * std::pow(n - 2, 3);
    report("cpu 7-point stencil f32", "omp parallel for simd", bandwidth(bytes, seconds[0]),
           bandwidth(bytes, seconds[1]), 0.95);
}

static void dot_row(int n)
{
    const Array<float> x(random_values<float>(n, 1)), y(random_values<float>(n, 2));
    float sums[2] = {};
    const auto seconds = seconds_of(
        {[&] { require(dot_launch(nullptr, kgen_upto(n), x.data(), y.data(), &sums[0])); },
         [&] { sums[1] = dot_by_hand(n, x.data(), y.data()); }});
    double expected = 0;
    for (int i = 0; i < n; i++)
        expected += double(x.data()[i]) * y.data()[i];
    for (const float sum : sums)
        verify(std::fabs(sum - expected) < 1e-4 * std::sqrt(n), "dot");
    const double bytes = 2.0 * double(x.bytes());
    report("cpu dot f32", "omp parallel for simd", bandwidth(bytes, seconds[0]),
           bandwidth(bytes, seconds[1]), 0.95);
}

int main()
{
    triad_rows();
    stencil_row(384);
    dot_row(1 << 26);
    everyday_rows();
}

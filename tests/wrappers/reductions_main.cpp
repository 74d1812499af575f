// Every operator and user types against serial loops. Sums are of small integers, so they are
// exact.
#include "check.h"
#include "reductions.kgen.h"
#include "totals.h"

#include <algorithm>
#include <limits>
#include <vector>

static uint64_t seed = 1;

template <class T> struct Input {
    std::vector<T> host;
    T *device = nullptr;

    Input(long count, int64_t low, int64_t high) : host(size_t(count) + 1)
    {
        for (T &value : host)
            value = T(random_between(&seed, low, high));
        REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&device), host.size() * sizeof(T)));
        upload();
    }
    Input(const Input &) = delete;
    Input &operator=(const Input &) = delete;
    ~Input() { kgen_free(device); }

    void upload() { REQUIRE_OK(kgen_copy(nullptr, device, host.data(), host.size() * sizeof(T))); }
};

template <class T> static Arithmetic<T> fold_of(const Input<T> &x, long begin, long end)
{
    Arithmetic<T> got = {7, 7, 7, 7};
    CHECK_OK(fold_launch(nullptr, kgen_span(begin, end), x.device, &got.sum, &got.product,
                         &got.least, &got.most));
    return got;
}

template <class T> static void test_arithmetic(long begin, long end)
{
    using limits = std::numeric_limits<T>;
    Input<T> x(end, limits::is_signed ? -3 : 1, limits::is_signed ? -1 : 3);
    if (end - begin > 2) {
        x.host[size_t(random_between(&seed, begin, end - 1))] = 0;
        x.host[size_t(end - 1)] = limits::is_signed ? T(-100) : T(100);
        x.upload();
    }
    Arithmetic<T> wanted = {0, 1, limits::has_infinity ? limits::infinity() : limits::max(),
                            limits::has_infinity ? T(-limits::infinity()) : limits::min()};
    for (long i = begin; i < end; i++) {
        const T value = x.host[size_t(i)];
        wanted = {T(wanted.sum + value),
                  T(wanted.product * (value > 0    ? 1
                                      : value == 0 ? 2
                                                   : -1)),
                  std::min(wanted.least, value), std::max(wanted.most, value)};
    }
    const Arithmetic<T> got = fold_of(x, begin, end);
    CHECK_THAT(got.sum == wanted.sum && got.product == wanted.product &&
                   got.least == wanted.least && got.most == wanted.most,
               "%zu bytes, [%ld, %ld): %g %g %g %g", sizeof(T), begin, end, double(got.sum),
               double(got.product), double(got.least), double(got.most));
    if (!limits::has_quiet_NaN || begin == end)
        return;
    x.host[size_t(random_between(&seed, begin, end - 1))] = limits::quiet_NaN();
    x.upload();
    const Arithmetic<T> spoilt = fold_of(x, begin, end);
    CHECK(isnan(double(spoilt.least)) && isnan(double(spoilt.most)));
}

static void test_bits_and_user_types(long count)
{
    const Input<unsigned short> x(count, 0, 65535);
    unsigned short wanted[] = {0xffff, 0, 0};
    Counts wanted_counts = {};
    Colour wanted_colour = {};
    long wanted_sum = 0;
    for (long i = 0; i < count; i++) {
        const unsigned short value = x.host[size_t(i)];
        wanted[0] &= value | 0x0f0f;
        wanted[1] |= value & 0x7ff0;
        wanted[2] ^= value;
        wanted_counts.of[value % 37]++;
        wanted_colour.channel[i % 3] ^= static_cast<unsigned char>(value);
        wanted_sum += i < count / 4 * 4 ? value : 0;
    }
    unsigned short got[] = {7, 7, 7};
    CHECK_OK(fold_bits_launch(nullptr, kgen_upto(count), x.device, &got[0], &got[1], &got[2]));
    CHECK(memcmp(got, wanted, sizeof got) == 0);

    Counts counts = {{7}};
    Colour colour = {{7}};
    CHECK_OK(classify_launch(nullptr, kgen_upto(count), x.device, &counts, &colour));
    CHECK(memcmp(&counts, &wanted_counts, sizeof counts) == 0);
    CHECK(memcmp(&colour, &wanted_colour, sizeof colour) == 0);

    long sum = 7;
    CHECK_OK(sum_rows_launch(nullptr, kgen_upto(count / 4), x.device, &sum));
    CHECK_EQUAL(sum, wanted_sum);
}

static void test_box(long side)
{
    const Input<double> x(side * side * side, 0, 5000);
    Peak wanted = {-1, -1};
    for (long at = 0; at < side * side * side; at++)
        if (at % side >= 1 && at / side % side >= 2 && x.host[size_t(at)] > wanted.value)
            wanted = {x.host[size_t(at)], at};
    Peak peak = {7, 7};
    long cells = 7;
    CHECK_OK(find_peak_launch(nullptr, kgen_upto(side), kgen_span(2, side), kgen_span(1, side),
                              side, x.device, &peak, &cells));
    CHECK(peak.value == wanted.value && peak.at == wanted.at);
    CHECK_EQUAL(cells, side * (side - 2) * (side - 1));
}

static void test_active(int rows, int columns)
{
    long calls = 7;
    int last = 7;
    CHECK_OK(count_real_launch(nullptr, kgen_upto(rows), kgen_upto(columns), &calls, &last));
    CHECK_EQUAL(calls, rows * columns);
    CHECK_EQUAL(last, calls ? (rows - 1) * 1000 + columns - 1 : INT32_MIN);
}

static void test_recursion(int rows, int width)
{
    const Input<unsigned short> x(long(rows) * width, 0, 65535);
    const int fibonacci[] = {0, 1, 1, 2, 3};
    long wanted = 0, sum = 7;
    unsigned mask = 7;
    for (int at = 0; at < rows * width; at++)
        wanted += at / width % 3 ? fibonacci[x.host[size_t(at)] % 5] : 0;
    CHECK_OK(sum_recursively_launch(nullptr, kgen_upto(rows), kgen_upto(width), width, x.device,
                                    &sum, &mask));
    CHECK_EQUAL(sum, wanted);
    CHECK_EQUAL(mask, ~1U);
}

int main()
{
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    // Enough for the fastest wrappers, and few enough for a float to count exactly.
    const long large = std::min(device.multiprocessors * 17000L, 4000000L);
    for (const long count : {0L, 1L, 33L, 257L, 5001L, large + 3}) {
        const long begin = random_between(&seed, 0, 20);
        test_arithmetic<float>(begin, begin + count);
        test_arithmetic<double>(begin, begin + count);
        test_arithmetic<signed char>(begin, begin + count);
        test_arithmetic<unsigned long>(begin, begin + count);
        test_bits_and_user_types(count);
    }
    for (const long side : {2L, 3L, 19L, large < 500000 ? 62L : 126L})
        test_box(side);
    test_recursion(28, 150);
    test_recursion(301, 333);
    test_active(0, 5);
    test_active(1, 1);
    test_active(7, 257);
    return check_finish();
}

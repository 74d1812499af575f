// Scans against serial loops of the same functions. An argument adds long ranges, for a GPU.
#include "check.h"
#include "scans.h"
#include "scans.kgen.h"

#include <vector>

namespace serial
{
#include "scans.cu"
}

static uint64_t seed = 1;
static kgen_device_info device;

template <class T> struct Array {
    std::vector<T> host;
    T *data = nullptr;

    // Small integers, whose sums are exact.
    explicit Array(long count) : host(size_t(count) + 1)
    {
        for (T &value : host)
            value = T(random_between(&seed, -3, 3));
        REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&data), host.size() * sizeof(T)));
        upload();
    }
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;
    ~Array() { kgen_free(data); }

    void upload() { REQUIRE_OK(kgen_copy(nullptr, data, host.data(), host.size() * sizeof(T))); }

    std::vector<T> download() const
    {
        std::vector<T> values(host.size());
        REQUIRE_OK(kgen_device_sync());
        REQUIRE_OK(kgen_copy(nullptr, values.data(), data, host.size() * sizeof(T)));
        return values;
    }
};

static bool operator==(Map a, Map b)
{
    return a.scale == b.scale && a.shift == b.shift;
}

static bool operator==(Segment a, Segment b)
{
    return a.sum == b.sum && a.has_head == b.has_head;
}

static bool operator==(const Tally &a, const Tally &b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

// For functions that take (i, is_final, x, out, total). `total` is the identity.
template <class T, class Total, class Launch, class Function>
static void compare(const char *name, long begin, long end, Total total, Launch launch,
                    Function function)
{
    Array<T> x(end), out(end);
    Total got;
    memset(&got, 0x55, sizeof got);
    CHECK_OK(launch(nullptr, kgen_span(begin, end), x.data, out.data, &got));
    for (long i = begin; i < end; i++)
        function(int(i), true, x.host.data(), out.host.data(), &total);
    CHECK_THAT(out.download() == out.host, "%s on [%ld, %ld): the array", name, begin, end);
    CHECK_THAT(got == total, "%s on [%ld, %ld): the total", name, begin, end);
}

#define COMPARE(name, begin, end, identity)                                                        \
    compare<int>(#name, begin, end, identity, name##_launch, serial::name)

static void test_several_totals(int begin, int end)
{
    Array<int> x(end), out(end);
    const kgen_range range = kgen_span(begin, end);
    int odd = 0, got_odd = 7;
    short even = 0, got_even = 7;
    CHECK_OK(split_launch(nullptr, range, x.data, out.data, end + begin, &got_odd, &got_even));
    for (int i = begin; i < end; i++)
        serial::split(i, true, x.host.data(), out.host.data(), end + begin, &odd, &even);
    CHECK_THAT(out.download() == out.host && got_odd == odd && got_even == even,
               "split on [%d, %d)", begin, end);

    int start = INT32_MIN, parity = 0, got_start = 7, got_parity = 7;
    CHECK_OK(run_starts_launch(nullptr, range, x.data, out.data, &got_start, &got_parity));
    for (int i = begin; i < end; i++)
        serial::run_starts(i, true, x.host.data(), out.host.data(), &start, &parity);
    CHECK_THAT(out.download() == out.host && got_start == start && got_parity == parity,
               "run_starts on [%d, %d)", begin, end);
}

static void test_in_place(int begin, int end)
{
    Array<int> a(end);
    long sum = 0, got = 7;
    CHECK_OK(in_place_launch(nullptr, kgen_span(begin, end), a.data, &got));
    for (int i = begin; i < end; i++)
        serial::in_place(i, true, a.host.data(), sum);
    CHECK_THAT(a.download() == a.host && got == sum, "in_place on [%d, %d)", begin, end);
}

static void test_ranges(int begin, int end)
{
    compare<float>("before_f32", begin, end, 0.0F, before_f32_launch, serial::before<float>);
    compare<uint8_t>("before_u8", begin, end, uint8_t(0), before_u8_launch,
                     serial::before<uint8_t>);
    COMPARE(keep_positive, begin, end, 0L);
    COMPARE(recurrence, begin, end, (Map{1, 0}));
    COMPARE(number_runs, begin, end, 0);
    COMPARE(segmented, begin, end, Segment());
    COMPARE(ranks, begin, end, Tally());
    test_several_totals(begin, end);
    test_in_place(begin, end);
}

// Both with windows and, on arrays that are not aligned alike, without.
static void test_large(int count)
{
    COMPARE(keep_positive, 3, count, 0L);
    compare<uint8_t>("before_u8", 5, count, uint8_t(0), before_u8_launch, serial::before<uint8_t>);
    for (const int shift : {0, 1}) {
        Array<float> x(count), out(count);
        float sum = 0, got = 7;
        float *to = shift ? out.data + 1 : x.data;
        Array<float> &written = shift ? out : x;
        CHECK_OK(before_f32_launch(nullptr, kgen_span(1, count), x.data, to, &got));
        for (int i = 1; i < count; i++)
            serial::before(i, true, x.host.data(), written.host.data() + shift, &sum);
        CHECK_THAT(written.download() == written.host && got == sum, "shift %d", shift);
    }
}

static void test_bits_repeat(int count, int runs)
{
    Array<float> x(count), out(count);
    for (float &value : x.host)
        value = float(random_unit(&seed) - 0.4);
    x.upload();
    float sum = 0;
    CHECK_OK(before_f32_launch(nullptr, kgen_upto(count), x.data, out.data, &sum));
    const std::vector<float> first = out.download();
    double exact = 0;
    for (int i = 0; i < count; i++)
        exact += x.host[size_t(i)];
    CHECK_NEAR(sum, exact, 1e-4);
    for (int run = 0; run < runs; run++) {
        CHECK_OK(before_f32_launch(nullptr, kgen_upto(count), x.data, out.data, &sum));
        CHECK(out.download() == first);
    }
    uint64_t hash = 0;
    for (const float value : first)
        hash = hash * 31 + uint64_t(int64_t(double(value) * 0x1p30));
    printf("bits %llx\n", (unsigned long long)hash);
}

// A graph's replays, a second stream and a reduction, each on new data.
static void test_scratch(int count)
{
    Array<int> x(count), by_graph(count), by_stream(count);
    Array<long> totals(3);
    kgen_stream first = nullptr, second = nullptr;
    kgen_graph graph = nullptr;
    const kgen_range range = kgen_upto(count);
    REQUIRE_OK(kgen_stream_create(&first));
    REQUIRE_OK(kgen_stream_create(&second));
    REQUIRE_OK(kgen_graph_begin(first));
    CHECK_OK(keep_positive_launch(first, range, x.data, by_graph.data, totals.data));
    REQUIRE_OK(kgen_graph_end(first, &graph));
    for (int round = 0; round < 3; round++) {
        for (int &value : x.host)
            value = int(random_between(&seed, -round, 3));
        x.upload();
        REQUIRE_OK(kgen_device_sync());
        CHECK_OK(kgen_graph_launch(first, graph));
        CHECK_OK(all_bits_launch(second, kgen_upto(count), totals.data + 2));
        CHECK_OK(keep_positive_launch(second, range, x.data, by_stream.data, totals.data + 1));
        long kept = 0, kept_again = 0;
        for (int i = 0; i < count; i++) {
            serial::keep_positive(i, true, x.host.data(), by_graph.host.data(), &kept);
            serial::keep_positive(i, true, x.host.data(), by_stream.host.data(), &kept_again);
        }
        CHECK(by_graph.download() == by_graph.host && by_stream.download() == by_stream.host);
        const std::vector<long> got = totals.download();
        CHECK(got[0] == kept && got[1] == kept && got[2] == -1);
    }
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_stream_destroy(first));
    CHECK_OK(kgen_stream_destroy(second));
}

static void test_result_is_read(int count)
{
    Array<int> x(count), out(count), length(0);
    length.host[0] = count - 3;
    length.upload();
    CHECK_OK(
        shortens_launch(nullptr, kgen_upto(count), length.data, x.data, out.data, length.data));
    int kept = 0;
    for (int i = 0; i < count; i++)
        serial::shortens(i, true, length.host.data(), x.host.data(), out.host.data(), &kept);
    CHECK(out.download() == out.host && length.download()[0] == kept);
}

static void test_refusals()
{
    Array<int> x(200);
    const kgen_range range = kgen_upto(100);
    long count = 0;
    int sum = 0;
    CHECK_STATUS(keep_positive_launch(nullptr, range, x.data, x.data, &count), KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(), "'out' and 'x' overlap");
    CHECK_STATUS(keep_positive_launch(nullptr, kgen_span(3, 100), x.data, x.data, &count),
                 KGEN_ERROR_RACE);
    CHECK_STATUS(loads_late_launch(nullptr, range, x.data, x.data, x.data + 100, &sum),
                 KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(), "load into a local variable");
    CHECK_STATUS(keeps_last_launch(nullptr, range, x.data, x.data + 100, &sum), KGEN_ERROR_RACE);
    CHECK(x.download() == x.host);
    CHECK_OK(loads_late_launch(nullptr, range, x.data, x.data + 100, x.data, &sum));
    int *const values = x.host.data();
    int total = 0;
    for (int i = 0; i < 100; i++)
        serial::loads_late(i, true, values, values + 100, values, &total);
    CHECK(x.download() == x.host && sum == total);
    CHECK_OK(keep_positive_launch(nullptr, range, x.data, x.data + 100, &count));
}

int main(int argc, char ** /*argv*/)
{
    REQUIRE_OK(kgen_device_query(&device));
    test_ranges(0, 0);
    test_ranges(0, 1);
    test_ranges(0, 2048);
    test_ranges(3, 4100);
    const int large = 2 * 8192 * device.multiprocessors + 70001;
    test_large(large);
    test_bits_repeat(large, argc > 1 ? 20 : 1);
    // More than one span of tiles.
    COMPARE(recurrence, 0, 64 * (device.warp_size * (device.warp_size + 1) + 2) + 5, (Map{1, 0}));
    COMPARE(misread, 0, 1500, 0);
    test_scratch(10000);
    test_result_is_read(700);
    test_refusals();
    if (argc > 1) {
        COMPARE(recurrence, 7, 64 * 65536 + 100000, (Map{1, 0}));
        test_ranges(1, 64 * 8 * 65536 + 1000);
        test_scratch(1 << 23);
    }
    return check_finish();
}

// Reductions along some axes against serial loops. Sums are of small integers, so they are exact.
#include "axes.kgen.h"
#include "check.h"

#include <algorithm>
#include <climits>
#include <thread>
#include <type_traits>
#include <vector>

namespace serial
{
#include "axes.cu" // NOLINT(bugprone-suspicious-include)
}

static uint64_t seed = 1;

// Random numbers on both sides. The serial loop changes `host`, and a launch changes `device`.
template <class T> struct Array {
    std::vector<T> host;
    T *device = nullptr;

    explicit Array(long count) : host(size_t(count) + 1)
    {
        for (T &value : host)
            value = T{std::conditional_t<std::is_class_v<T>, int, T>(random_between(&seed, -5, 5))};
        REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&device), bytes()));
        upload();
    }
    Array(const Array &) = delete;
    Array &operator=(const Array &) = delete;
    ~Array() { kgen_free(device); }

    size_t bytes() const { return host.size() * sizeof(T); }
    T *data() { return host.data(); }
    void upload() { REQUIRE_OK(kgen_copy(nullptr, device, data(), bytes())); }

    std::vector<T> downloaded()
    {
        std::vector<T> got(host.size());
        REQUIRE_OK(kgen_copy(nullptr, got.data(), device, bytes()));
        REQUIRE_OK(kgen_sync(nullptr));
        return got;
    }

    bool agrees() { return memcmp(downloaded().data(), data(), bytes()) == 0; }
};

template <class Visit> static void for_each(kgen_range range, Visit visit)
{
    for (auto i = int(range.begin); i < range.end; i++)
        visit(i);
}

struct Box {
    kgen_range rows, columns;
    int pitch;

    long size() const { return rows.end * pitch + columns.end; }

    template <class Visit> void for_each_cell(Visit visit) const
    {
        for_each(rows, [&](int r) { for_each(columns, [&](int c) { visit(r, c); }); });
    }
};

#define CHECK_ON(box, condition)                                                                   \
    CHECK_THAT(condition, "%s on [%ld, %ld) x [%ld, %ld), pitch %d", #condition,                   \
               long((box).rows.begin), long((box).rows.end), long((box).columns.begin),            \
               long((box).columns.end), (box).pitch)

template <class T, class Sum> static void test_products(const Box &box)
{
    const long longest = std::max(box.rows.end, box.columns.end);
    Array<T> a(box.size()), x(longest);
    Array<Sum> of_rows(longest), of_columns(longest);
    CHECK_OK(row_products_launch(nullptr, box.rows, box.columns, box.pitch, a.device, x.device,
                                 of_rows.device));
    CHECK_OK(column_products_launch(nullptr, box.rows, box.columns, box.pitch, a.device, x.device,
                                    of_columns.device));
    for_each(box.rows, [&](int r) { of_rows.data()[r] = 0; });
    for_each(box.columns, [&](int c) { of_columns.data()[c] = 0; });
    box.for_each_cell([&](int r, int c) {
        serial::row_products(r, c, box.pitch, a.data(), x.data(), of_rows.data());
        serial::column_products(r, c, box.pitch, a.data(), x.data(), of_columns.data());
    });
    CHECK_ON(box, of_rows.agrees());
    CHECK_ON(box, of_columns.agrees());
}

static void test_survey(const Box &box)
{
    Array<int> a(box.size()), calls(box.size()), low(box.columns.end), high(2 * box.columns.end);
    long all = 7, wanted = 0;
    CHECK_OK(survey_launch(nullptr, box.rows, box.columns, box.pitch, a.device, &all, low.device,
                           high.device, calls.device));
    for_each(box.columns, [&](int c) {
        low.data()[c] = INT_MAX;
        high.data()[2 * c + 1] = INT_MIN;
    });
    box.for_each_cell([&](int r, int c) {
        serial::survey(r, c, box.pitch, a.data(), &wanted, low.data(), high.data(), calls.data());
    });
    CHECK_ON(box, all == wanted);
    CHECK_ON(box, low.agrees() && high.agrees());
    CHECK_ON(box, calls.agrees());
}

static void test_structs(const Box &box)
{
    const int last = int(box.rows.end);
    Array<int> a(box.size()), y(3L * last);
    Array<Best> best(last);
    CHECK_OK(
        argmax_launch(nullptr, box.rows, box.columns, {a.device, box.pitch}, last, best.device));
    CHECK_OK(gather_launch(nullptr, box.rows, box.columns, {a.device, box.pitch, 3}, y.device));
    for_each(box.rows, [&](int r) {
        serial::no_best(best.data() + last - r);
        y.data()[3L * r] = 0;
    });
    box.for_each_cell([&](int r, int c) {
        serial::argmax(r, c, {a.data(), box.pitch}, last, best.data());
        Gather{a.data(), box.pitch, 3}(r, c, y.data());
    });
    CHECK_ON(box, best.agrees());
    CHECK_ON(box, y.agrees());
}

static void test_three_indices(kgen_range outer, const Box &box)
{
    const int n = box.pitch;
    Array<int> a((outer.end * n + box.rows.end) * n), b(box.size()), c(outer.end * (n + 1));
    Array<int> y(box.rows.end);
    CHECK_OK(multiply_launch(nullptr, outer, box.rows, box.columns, n, n + 1, a.device, b.device,
                             c.device));
    CHECK_OK(channels_launch(nullptr, outer, box.rows, box.columns, n, a.device, y.device));
    for_each(box.rows, [&](int j) { y.data()[j] = 0; });
    for_each(outer, [&](int i) {
        for_each(box.columns, [&](int j) { c.data()[i * (n + 1) + j] = 0; });
        box.for_each_cell([&](int k, int j) {
            serial::multiply(i, k, j, n, n + 1, a.data(), b.data(), c.data());
            serial::channels(i, k, j, n, a.data(), y.data());
        });
    });
    CHECK_ON(box, c.agrees());
    CHECK_ON(box, y.agrees());
}

static void test_five_indices()
{
    const int n = 8;
    const Box outer = {{1, 4}, {2, 7}, n}, inner = {{0, 3}, {1, 8}, n};
    const kgen_range middle = kgen_span(3, 5);
    Array<int> a(outer.size() * n * n * n), y(long(n) * n);
    CHECK_OK(five_launch(nullptr, outer.rows, outer.columns, middle, inner.rows, inner.columns, n,
                         a.device, y.device));
    Box{outer.columns, inner.rows, n}.for_each_cell([&](int d, int j) { y.data()[d * n + j] = 0; });
    outer.for_each_cell([&](int e, int d) {
        for_each(middle, [&](int k) {
            inner.for_each_cell(
                [&](int j, int i) { serial::five(e, d, k, j, i, n, a.data(), y.data()); });
        });
    });
    CHECK(y.agrees());
}

static void test_six_indices()
{
    const int n = 8;
    const Box outer = {{1, 3}, {0, 3}, n}, middle = {{2, 7}, {3, 5}, n},
              inner = {{1, 4}, {1, 8}, n};
    Array<int> a(outer.size() * n * n * n * n), y(long(n) * n * n);
    CHECK_OK(six_launch(nullptr, outer.rows, outer.columns, middle.rows, middle.columns, inner.rows,
                        inner.columns, n, a.device, y.device));
    Box{outer.rows, middle.rows, n}.for_each_cell([&](int f, int d) {
        for_each(inner.columns, [&](int i) { y.data()[(f * n + d) * n + i] = 0; });
    });
    outer.for_each_cell([&](int f, int e) {
        middle.for_each_cell([&](int d, int k) {
            inner.for_each_cell(
                [&](int j, int i) { serial::six(f, e, d, k, j, i, n, a.data(), y.data()); });
        });
    });
    CHECK(y.agrees());
}

static void test_special_rows()
{
    const Box box = {kgen_upto(6), kgen_upto(40), 0};
    Array<int> y(8);
    CHECK_OK(special_launch(nullptr, box.rows, box.columns, y.device));
    std::fill_n(y.data() + 2, 6, 0);
    box.for_each_cell([&](int r, int c) { serial::special(r, c, y.data()); });
    CHECK(y.agrees());
}

static void test_one_result(int count)
{
    Array<int> a(count), y(5);
    CHECK_OK(one_slot_launch(nullptr, kgen_span(1, count), a.device, y.device));
    y.data()[3] = 0;
    for_each(kgen_span(1, count), [&](int i) { serial::one_slot(i, a.data(), y.data()); });
    CHECK(y.agrees());
}

// Every layout of small strides is either right or refused, and a collision is always refused.
static void test_layouts()
{
    const kgen_range range = kgen_span(-1, 2);
    const Box box = {kgen_upto(2), range, 0};
    for (int trial = 0; trial < 60; trial++) {
        Array<int> y(80);
        const kgen_range outer = trial % 2 ? range : kgen_span(1, 2);
        const int p = int(random_between(&seed, -12, 12)), q = int(random_between(&seed, -6, 6)),
                  s = int(random_between(&seed, -3, 3));
        const kgen_status status =
            spread_launch(nullptr, outer, box.rows, box.columns, p, q, s, y.device + 40);
        std::vector<int> stores(80);
        for_each(outer, [&](int k) {
            box.for_each_cell([&](int j, int i) {
                stores[40 + k * p + j * q + i * s]++;
                if (status != KGEN_OK)
                    return;
                y.data()[40 + k * p + j * q + i * s] = 0;
                serial::spread(k, j, i, p, q, s, y.data() + 40);
            });
        });
        const bool collides = *std::max_element(stores.begin(), stores.end()) > 1;
        CHECK_THAT(collides ? status == KGEN_ERROR_RACE : status == KGEN_OK || trial % 2,
                   "strides %d, %d and %d gave status %d", p, q, s, int(status));
        CHECK(y.agrees());
    }
}

static void test_refusals()
{
    Array<float> a(400), x(20);
    Array<int> b(400), c(400);
    const kgen_range all = kgen_upto(10);
    CHECK_STATUS(multiply_launch(nullptr, all, all, all, 10, 9, b.device, b.device, c.device),
                 KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(),
                   "i = 1, j = 0 and for i = 0, j = 9 are both element 9 of 'c'");
    CHECK_STATUS(rows_launch(nullptr, all, all, 20, a.device, x.device, x.device), KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(), "an element of 'x' that is also a result in 'y'");
    CHECK_STATUS(rows_launch(nullptr, all, all, 20, a.device, x.device, a.device + 51),
                 KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(), "r = 3, c = 0");
    long sum = 0;
    CHECK_STATUS(survey_launch(nullptr, all, all, 10, b.device, &sum, c.device, c.device + 8,
                               c.device + 100),
                 KGEN_ERROR_RACE);
    CHECK_STATUS(rows_launch(nullptr, all, all, 20, a.device, x.device, nullptr),
                 KGEN_ERROR_ARGUMENT);
    CHECK_STATUS(shifted_launch(nullptr, all, c.device), KGEN_ERROR_RANGE);
    CHECK_STATUS(narrow_launch(nullptr, all, all, 1 << 28, reinterpret_cast<char *>(c.device)),
                 KGEN_ERROR_RANGE);
    CHECK_STATUS(
        rows_launch(nullptr, kgen_upto(1L << 32), kgen_upto(0), 20, a.device, x.device, a.device),
        KGEN_ERROR_RANGE);
    CHECK(a.agrees() && x.agrees() && c.agrees());

    // The results may lie in the gap between two rows.
    CHECK_OK(rows_launch(nullptr, all, all, 20, a.device, x.device, a.device + 50));
    for_each(all, [&](int r) {
        a.data()[50 + r] = 0;
        for_each(all,
                 [&](int i) { serial::row_products(r, i, 20, a.data(), x.data(), a.data() + 50); });
    });
    CHECK(a.agrees());
}

// These sums round, so their order shows. A graph must give what a plain launch does.
static void test_same_bits()
{
    const int rows = 9000, n = 16;
    Array<float> a(long(rows) * n), x(rows), y(n);
    for (float &value : a.host)
        value = float(random_unit(&seed));
    a.upload();
    CHECK_OK(
        columns_launch(nullptr, kgen_upto(rows), kgen_upto(n), n, a.device, x.device, y.device));
    const std::vector<float> first = y.downloaded();
    kgen_stream stream = nullptr;
    kgen_graph graph = nullptr;
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_graph_begin(stream));
    CHECK_OK(
        columns_launch(stream, kgen_upto(rows), kgen_upto(n), n, a.device, x.device, y.device));
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    for (int round = 0; round < 2; round++) {
        CHECK_OK(kgen_memset(stream, y.device, 0, n * sizeof(float)));
        CHECK_OK(kgen_graph_launch(stream, graph));
        CHECK_OK(kgen_sync(stream));
        CHECK(y.downloaded() == first);
    }
    CHECK_OK(kgen_graph_destroy(graph));
    CHECK_OK(kgen_stream_destroy(stream));
    printf("%a %a\n", first[0], first[n - 1]);
}

// So few results that several blocks share each. They and the scalar then need scratch.
struct TallSurvey {
    static constexpr int rows = 9000, n = 8;
    Array<int> a{long(rows) * n}, calls{long(rows) * n}, low{n}, high{2L * n};
    Array<long> all{0};
    kgen_stream stream = nullptr;

    TallSurvey() { REQUIRE_OK(kgen_stream_create(&stream)); }
    TallSurvey(const TallSurvey &) = delete;
    TallSurvey &operator=(const TallSurvey &) = delete;
    ~TallSurvey() { kgen_stream_destroy(stream); }

    // No other data has the same results.
    void fill(int offset)
    {
        for (int &value : a.host)
            value = offset + int(random_between(&seed, 0, 1 << 20));
        a.upload();
        REQUIRE_OK(kgen_sync(nullptr));
    }

    kgen_status launch() const
    {
        return survey_launch(stream, kgen_upto(rows), kgen_upto(n), n, a.device, all.device,
                             low.device, high.device, calls.device);
    }

    bool agrees()
    {
        REQUIRE_OK(kgen_sync(stream));
        all.data()[0] = 0;
        for (long c = 0; c < n; c++) {
            low.data()[c] = INT_MAX;
            high.data()[2 * c + 1] = INT_MIN;
        }
        Box{kgen_upto(rows), kgen_upto(n), n}.for_each_cell([&](int r, int c) {
            serial::survey(r, c, n, a.data(), all.data(), low.data(), high.data(), calls.data());
        });
        return all.agrees() && low.agrees() && high.agrees();
    }
};

// A graph keeps its scratch, whatever is launched between its runs.
static void test_replay()
{
    TallSurvey captured, other;
    kgen_graph graph = nullptr;
    REQUIRE_OK(kgen_graph_begin(captured.stream));
    CHECK_OK(captured.launch());
    REQUIRE_OK(kgen_graph_end(captured.stream, &graph));
    for (int round = 1; round < 3; round++) {
        captured.fill(round << 21);
        CHECK_OK(kgen_graph_launch(captured.stream, graph));
        CHECK_OK(other.launch());
        CHECK(captured.agrees() && other.agrees());
    }
    CHECK_OK(kgen_graph_destroy(graph));
}

// Each has a thread, since on the host a launch ends before its caller goes on.
static void test_two_streams()
{
    TallSurvey first, second;
    for (int round = 1; round < 4; round++) {
        first.fill(round << 21);
        second.fill(-(round << 21));
        kgen_status status = KGEN_OK;
        std::thread beside([&] { status = second.launch(); });
        CHECK_OK(first.launch());
        beside.join();
        CHECK_OK(status);
        CHECK(first.agrees() && second.agrees());
    }
}

static void test_boxes()
{
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    // Enough short rows to fill the device with groups of them.
    const int64_t many = 2100L * device.multiprocessors + 3;
    std::vector<Box> boxes = {
        {{0, 1}, {0, 1}, 1},     {{0, 5}, {0, 0}, 8},           {{0, 0}, {0, 5}, 8},
        {{0, 300}, {0, 64}, 64}, {{1, 3}, {3, 140001}, 140008}, {{0, 2}, {0, 70001}, 70001},
        {{2, 20000}, {1, 7}, 8}, {{0, many}, {0, 3}, 3},        {{1, many}, {8, 24}, 24}};
    for (int n = 0; n < 12; n++) {
        const int64_t top = random_between(&seed, 0, 2), left = random_between(&seed, 0, 9);
        const int64_t bottom = top + random_between(&seed, 1, 2 << n % 8);
        const int64_t right = left + random_between(&seed, 1, 1024 >> n % 8);
        boxes.push_back({{top, bottom}, {left, right}, int(n % 3 ? (right + 7) / 8 * 8 : right)});
    }
    for (const Box &box : boxes) {
        test_products<float, float>(box);
        test_products<short, int>(box);
        test_survey(box);
        test_structs(box);
    }
}

// With an argument, it only prints some sums that round.
int main(int argc, char ** /*argv*/)
{
    test_same_bits();
    if (argc > 1)
        return check_finish();
    test_boxes();
    test_three_indices({1, 6}, {{2, 23}, {1, 22}, 24});
    test_three_indices({0, 3}, {{0, 7}, {0, 7}, 7});
    test_three_indices({0, 0}, {{0, 7}, {0, 7}, 7});
    test_three_indices({0, 2}, {{0, 200}, {0, 200}, 200});
    test_three_indices({0, 3000}, {{1, 2}, {0, 12}, 12});
    test_five_indices();
    test_six_indices();
    test_replay();
    test_two_streams();
    test_special_rows();
    test_one_result(0);
    test_one_result(200000);
    test_layouts();
    test_refusals();
    return check_finish();
}

// Runs each wrapper of ranks.cu on random boxes inside tensors of several shapes, and compares all
// memory with a serial loop's. Link with --wrap=kgen_launch_range.
#include "check.h"
#include "ranks.kgen.h"

#include <kgen/abi.h>

#include <array>
#include <deque>
#include <vector>

namespace serial
{
#include "ranks.cu" // NOLINT(bugprone-suspicious-include)
}

extern "C" decltype(kgen_launch_range) __real_kgen_launch_range, __wrap_kgen_launch_range;

static const kgen_kernel *replacement;

kgen_status __wrap_kgen_launch_range(const kgen_kernel *kernel, kgen_stream stream,
                                     const kgen_range *ranges, void **arguments)
{
    return __real_kgen_launch_range(replacement ? replacement : kernel, stream, ranges, arguments);
}

namespace
{

// Both are by axis.
using Box = std::array<kgen_range, KGEN_MAX_INDICES>;
using Point = std::array<long, KGEN_MAX_INDICES>;

uint64_t seed = 1;

template <class Visit> void for_each_point(const Box &box, int rank, Visit visit, Point at = {})
{
    if (!rank)
        return visit(at);
    for (at[rank - 1] = box[rank - 1].begin; at[rank - 1] < box[rank - 1].end; at[rank - 1]++)
        for_each_point(box, rank - 1, visit, at);
}

// Launches through one wrapper, whatever the size. False if its other conditions do not hold.
template <class Launch> bool launch_through(const kgen_kernel &whole, uint32_t n, Launch launch)
{
    kgen_variant variants[] = {whole.variants[n], whole.variants[n]};
    variants[0].flags &= ~uint32_t(KGEN_VARIANT_LARGE);
    variants[1].lanes = 128;
    static auto &states = *new std::deque<void *>; // the runtime never frees what it keeps there
    kgen_kernel kernel = whole;
    kernel.variants = variants;
    kernel.variant_count = n + 1 < whole.variant_count ? 2 : 1;
    kernel.state = &states.emplace_back();
    replacement = &kernel;
    const kgen_status status = launch();
    replacement = nullptr;
    if (status == KGEN_ERROR_SHAPE && strstr(kgen_last_error(), "lanes(128)"))
        return false;
    return CHECK_OK(status);
}

// call(at, sizes, x, y) makes one call, and launch(box, sizes, x, y) all of them.
template <class Call, class Launch>
void compare(const kgen_kernel &kernel, std::vector<Sizes> shapes, Call call, Launch launch)
{
    const int rank = int(kernel.rank);
    std::vector<int> runs(kernel.variant_count);
    shapes.insert(shapes.end(), {{{3, 3, 5, 7, 2, 3}}, {{1, 1, 9, 1, 8, 2}}, {{6, 5, 1, 3, 2, 2}}});
    for (size_t round = 0; round < 2 * shapes.size(); round++) {
        const Sizes sizes = shapes[round / 2];
        Box box = {};
        size_t count = 4;
        for (int axis = 0; axis < rank; axis++) {
            const int margin = round % 2 ? (sizes.of[axis] < 8 ? sizes.of[axis] / 3 : 2) : 0;
            box[axis] = {random_between(&seed, margin / 2, margin),
                         sizes.of[axis] - random_between(&seed, 0, margin)};
            count *= size_t(sizes.of[axis]);
        }
        std::vector<int> before(2 * count);
        for (int &value : before)
            value = int(random_between(&seed, -1000, 1000));
        std::vector<int> expected = before;
        for_each_point(box, rank,
                       [&](Point at) { call(at, sizes, expected.data(), &expected[count]); });

        const size_t bytes = before.size() * sizeof(int);
        int *memory = nullptr;
        REQUIRE_OK(kgen_malloc(&memory, bytes));
        for (uint32_t n = 0; n < kernel.variant_count; n++) {
            REQUIRE_OK(kgen_copy(nullptr, memory, before.data(), bytes));
            if (!launch_through(kernel, n,
                                [&] { return launch(box, sizes, memory, memory + count); }))
                continue;
            runs[n]++;
            std::vector<int> actual(before.size());
            REQUIRE_OK(kgen_copy(nullptr, actual.data(), memory, bytes));
            REQUIRE_OK(kgen_sync(nullptr));
            CHECK_THAT(actual == expected, "%s differs in round %zu", kernel.variants[n].name,
                       round);
        }
        REQUIRE_OK(kgen_free(memory));
    }
    for (uint32_t n = 0; n < kernel.variant_count; n++)
        CHECK_THAT(runs[n] >= 2, "%s ran %d times", kernel.variants[n].name, runs[n]);
}

#define FOUR(of) (of)[3], (of)[2], (of)[1], (of)[0]
#define FIVE(of) (of)[4], FOUR(of)
#define SIX(of) (of)[5], FIVE(of)
#define COMPARE(name, INDICES, shapes, ...)                                                        \
    compare(                                                                                       \
        name##_kgen_info, shapes,                                                                  \
        [](Point at, Sizes s, const int *x, int *y) {                                              \
            serial::name(INDICES(at), s, __VA_ARGS__);                                             \
        },                                                                                         \
        [](Box box, Sizes s, const int *x, int *y) {                                               \
            return name##_launch(nullptr, INDICES(box), s, __VA_ARGS__);                           \
        })

void test_stores()
{
    const std::vector<Sizes> rows = {{{72, 18, 3, 3, 2, 1}}, {{12, 7, 4, 3, 1, 3}}};
    const std::vector<Sizes> squares = {{{70, 2, 70, 3}}, {{70, 70, 2, 3}}};
    COMPARE(bias, FOUR, rows, x, x + 1, y);
    COMPARE(update, SIX, rows, x, y);
    COMPARE(edges, FIVE, rows, x, y);
    COMPARE(swap_channels, FOUR, {squares[0]}, x, y);
    COMPARE(swap_rows, FOUR, {squares[1]}, x, y);
    compare(
        shared_out_kgen_info, {},
        [](Point at, Sizes s, const int * /*x*/, int *y) {
            serial::shared_out(FOUR(at), kgen_team{0, 1, 0, 1, 0, 1, 0}, s, y);
        },
        [](Box box, Sizes s, const int * /*x*/, int *y) {
            return shared_out_launch(nullptr, FOUR(box), s, y);
        });
}

void test_reductions()
{
    const Box boxes[] = {{{{-3, 70}, {5, 40}, {-128, -125}, {-1, 2}, {32766, 32768}}},
                         {{{0, 3}, {0, 3}, {-4, 9}, {1L << 40, (1L << 40) + 5}, {-2, 4}}},
                         {{{0, 3}, {0, 3}, {0, 3}, {2, 2}, {0, 3}}}};
    for (const Box &box : boxes) {
        unsigned expected = 0;
        for_each_point(box, 5, [&](Point at) { serial::weigh(FIVE(at), &expected); });
        for (uint32_t n = 0; n < weigh_kgen_info.variant_count; n++) {
            unsigned total = 1;
            if (launch_through(weigh_kgen_info, n,
                               [&] { return weigh_launch(nullptr, FIVE(box), &total); }))
                CHECK_EQUAL(total, expected);
        }
    }

    const Box pieces = {
        {{4, 5}, {-1, 0}, {-20, 21}, {INT64_MAX - 43, INT64_MAX}, {INT64_MIN, INT64_MIN + 39}}};
    unsigned long expected = 0;
    unsigned long total = 0;
    for_each_point(pieces, 5, [&](Point at) { serial::mix(FIVE(at), true, &expected); });
    CHECK_OK(mix_launch(nullptr, FIVE(pieces), &total));
    CHECK_EQUAL(total, expected);
}

void test_refusals()
{
    unsigned long mixed = 0;
    unsigned total = 0;
    const kgen_range one = kgen_upto(1);
    const kgen_range many = kgen_upto(1L << 32);
    CHECK_STATUS(mix_launch(nullptr, many, one, many, one, one, &mixed), KGEN_ERROR_RANGE);
    CHECK_CONTAINS(kgen_last_error(), "the first 3 ranges");
    CHECK_STATUS(weigh_launch(nullptr, kgen_upto(40000), one, one, one, one, &total),
                 KGEN_ERROR_RANGE);
    CHECK_CONTAINS(kgen_last_error(), "the range of 'a' is [0, 40000)");

    const Sizes sizes = {{4, 3, 2, 3, 2, 2}};
    const int inner = 4 * 3 * 2 * 3 * 2;
    int *y = nullptr;
    REQUIRE_OK(kgen_malloc(&y, 4 * inner * sizeof *y));
    REQUIRE_OK(kgen_memset(nullptr, y, 0, 4 * inner * sizeof *y));
    Box box = {{{0, 4}, {0, 3}, {0, 2}, {0, 3}, {0, 2}, {0, 2}}};
    CHECK_OK(shift_launch(nullptr, SIX(box), sizes, 2 * inner, y));
    CHECK_STATUS(shift_launch(nullptr, SIX(box), sizes, inner, y), KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(), "(a, b, c, d, e, f) = (0, 0, 0, 0, 0, 0) and "
                                      "(a, b, c, d, e, f) = (1, 0, 0, 0, 0, 0)");
    // The next two boxes have as many planes, but only one of them races.
    box[5] = {0, 1};
    CHECK_OK(shift_launch(nullptr, SIX(box), sizes, inner, y));
    box[4] = {0, 1};
    box[5] = {0, 2};
    CHECK_STATUS(shift_launch(nullptr, SIX(box), sizes, inner, y), KGEN_ERROR_RACE);

    // The test sets KGEN_DEBUG.
    box[5] = {4, 5};
    CHECK_STATUS(shift_launch(nullptr, SIX(box), sizes, 0, y), KGEN_ERROR_ARGUMENT);
    CHECK_CONTAINS(kgen_last_error(), "past the end");
    REQUIRE_OK(kgen_free(y));
}

} // namespace

int main()
{
    test_stores();
    test_reductions();
    test_refusals();
    return check_finish();
}

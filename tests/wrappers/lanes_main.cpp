// Compares each kernel of lanes.cu with a serial loop over the same text, at lengths that reach
// every number of lanes, on rows that are aligned, shifted and in place.
#include "check.h"
#include "lanes.h"
#include "lanes.kgen.h"

#include <random>
#include <vector>

namespace serial
{
#include "lanes.cu" // NOLINT(bugprone-suspicious-include)
}

template <class T> struct Mirrored {
    std::vector<T> host;
    T *device = nullptr;

    Mirrored(size_t count, unsigned seed) : host(count + 1)
    {
        std::minstd_rand random(seed);
        for (T &value : host)
            value = T(int(random() % 16) - (T(0.5) ? 8 : 0));
        REQUIRE_OK(kgen_malloc(reinterpret_cast<void **>(&device), bytes()));
        REQUIRE_OK(kgen_copy(nullptr, device, host.data(), bytes()));
    }
    Mirrored(const Mirrored &) = delete;
    Mirrored &operator=(const Mirrored &) = delete;
    ~Mirrored() { kgen_free(device); }

    size_t bytes() const { return host.size() * sizeof(T); }

    bool agrees() const
    {
        std::vector<T> found(host.size());
        REQUIRE_OK(kgen_copy(nullptr, found.data(), device, bytes()));
        REQUIRE_OK(kgen_device_sync());
        return found == host;
    }
};

/* ONE_AHEAD is only for one row. */
enum Layout { ALIGNED, BOTH_SHIFTED, ONE_SHIFTED, IN_PLACE, LAYOUTS, ONE_AHEAD };

template <class Launch, class Function>
static void compare(const char *name, Launch launch, Function function, int rows, int n, int layout)
{
    const size_t count = size_t(rows) * size_t(n);
    Mirrored<float> x(count, 1), y(count, 2);
    Mirrored<int> counts(size_t(rows), 3);
    Mirrored<float> &input = layout >= IN_PLACE ? y : x;
    const int input_shift = layout == BOTH_SHIFTED || layout == ONE_SHIFTED;
    const int output_shift = layout == BOTH_SHIFTED || layout == ONE_AHEAD;
    CHECK_OK(launch(nullptr, kgen_upto(rows), n, input.device + input_shift,
                    y.device + output_shift, counts.device));
    for (int r = 0; r < rows; r++)
        function(r, n, input.host.data() + input_shift, y.host.data() + output_shift,
                 counts.host.data());
    CHECK_THAT(y.agrees() && counts.agrees(), "%s: %d rows of %d, layout %d", name, rows, n,
               layout);
}

static void compare_planes(int n)
{
    Mirrored<float> x(size_t(n) * 6, 4);
    float total = -1, expected = 0;
    CHECK_OK(planes_launch(nullptr, kgen_upto(3), kgen_upto(2), n, x.device, &total));
    for (int row = 0; row < 6; row++)
        serial::planes(row / 2, row % 2, n, x.host.data(), &expected);
    CHECK_NEAR(total, expected, 0);
}

int main()
{
    const struct {
        int rows, n;
    } sizes[] = {{3, 0}, {70, 1}, {37, 7}, {21, 16}, {11, 101}, {5, 260}, {2, 17003}};
    for (const auto size : sizes) {
        for (int layout = 0; layout < LAYOUTS; layout++) {
#define COMPARE(name) compare(#name, name##_launch, serial::name, size.rows, size.n, layout)
            COMPARE(three_passes);
            COMPARE(reads_back);
            COMPARE(counters);
            COMPARE(redefines);
            COMPARE(branches);
            COMPARE(shifts);
            COMPARE(unchecked);
            COMPARE(derived);
            COMPARE(best_of_row);
            if (layout != IN_PLACE || size.n < 20) /* where it sums all earlier elements */
                COMPARE(neighbours);
        }
        compare("unchecked", unchecked_launch, serial::unchecked, 1, size.n, ONE_AHEAD);
        compare("three_passes", three_passes_launch, serial::three_passes, 1, size.n % 8,
                ONE_AHEAD);
        compare_planes(size.n);
    }
    return check_finish();
}

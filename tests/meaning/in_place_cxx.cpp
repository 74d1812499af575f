// Loops under `#pragma kgen for` in C++. The program prints what it prints without kgen.
// NOLINTFILE: it is written in the many ways that people write C++.
#include <algorithm>
#include <array>
#include <cstdio>
#include <kgen.h>
#include <utility>
#include <vector>

constexpr int size = 5000;

namespace physics
{
constexpr double gravity = 8;
double drag = 2;

struct View {
    double *data;
    double &operator()(int i) { return data[i]; }
};

class Column
{
  public:
    Column() { kgen_malloc_managed(&heights, sizeof(double) * size); }
    ~Column() { kgen_free(heights); }

    void fill(double first)
    {
        // clang-format off
        _Pragma("kgen for") for (int i = 0; i < count; ++i) heights[i] = first + i % 17 * physics::drag;
        // clang-format on
    }

    void fall(double &total);

  private:
    double *heights = nullptr;
    int count = size;
};
} // namespace physics

static void bend(double x, double &out)
{
    out = x * x;
}

void physics::Column::fall(double &total)
{
    using std::min;
    constexpr int most = 3;
    View view{heights};
    auto floor = 4.0;
    double bent;
#pragma kgen for reduce(+: total)
    for (auto i = 0; i < min(count, size); i++) {
        double copies[most] = {view(i), floor, gravity};
        bend(min(copies[0], floor) + copies[2], bent);
        view(i) = bent;
        total += bent;
    }
}

namespace
{
int count_odd()
{
    int count = 0;
#pragma kgen for reduce(+: count)
    for (int i = 0; i < size; i++)
        count += i % 2;
    return count;
}
} // namespace

namespace config
{
std::array<double, 3> weights = {1, 2, 4}, shifts = {8, 16, 32};
double (*rows)[2], spare[3];
} // namespace config

struct Pair {
    double x, y;
};

static Pair operator+(const Pair &a, const Pair &b)
{
    return {a.x + b.x, a.y + b.y};
}

static double part_of(const Pair &pair, double Pair::*part)
{
    return pair.*part;
}

static double scoped_names()
{
    std::vector<int> sizes = {4, size};
    kgen_malloc_managed(&config::rows, sizeof(double[size][2]));
    Pair step = {1, 2}, moved = {0, 0};
    step = moved + step;
    double sum = 3;
    sum = std::max(std::min(sum, 2.0), 1.0);
#pragma kgen for reduce(+: sum)
    for (int i = 0; i < sizes.back(); i++) {
        moved = step + step;
        config::rows[i][0] = std::make_pair(i, 1).first * moved.y;
        for (double weight : config::weights)
            config::rows[i][0] += weight;
        sum += config::rows[i][0] + config::shifts[i % 3];
    }
#pragma kgen for reduce(+: sum)
    for (int i = 0; i < size; i++)
        sum += sizeof(config::spare);
#pragma kgen for reduce(+: sum)
    for (int i = 0; i < size; i++)
        sum += part_of(step, i % 2 ? &Pair::x : &Pair::y);
    kgen_free(config::rows);
    return sum;
}

namespace config
{
int count = 8;
}

// Each loop clears its own bound. So it runs one round, or is refused.
static int rounds_past_changed_bounds()
{
    std::vector<int> sizes = {8};
    int *first = sizes.data(), *count = &config::count;
    int extra = 0;
    kgen_status status = KGEN_OK;
#pragma kgen for reduce(+: extra) status(status)
    for (int i = 0; i < sizes.front(); i++) {
        extra += i;
        if (i == 0)
            *first = 0;
    }
#pragma kgen for reduce(+: extra) status(status)
    for (int i = 0; i < config::count; i++) {
        extra += i;
        if (i == 0)
            *count = 0;
    }
    return status == KGEN_OK || status == KGEN_ERROR_RACE ? extra : -1;
}

int main()
{
    physics::Column column;
    double total = 0.5;
    column.fill(-3);
    column.fall(total);
    column.fall(total);
    std::printf("%.17g %d %.17g\n", total, count_odd(), scoped_names());
    std::printf("%d\n", rounds_past_changed_bounds());
}

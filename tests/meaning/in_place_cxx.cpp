// Loops under `#pragma kgen for` in C++. The program prints what it prints without kgen.
// NOLINTFILE: it is written in the many ways that people write C++.
#include <algorithm>
#include <cstdio>
#include <kgen.h>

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

int main()
{
    physics::Column column;
    double total = 0.5;
    column.fill(-3);
    column.fall(total);
    column.fall(total);
    std::printf("%.17g %d\n", total, count_odd());
}

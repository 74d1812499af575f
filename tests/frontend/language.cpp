// C++ as projects write it, with no device marks. The file launches its own kernels. NOLINTFILE
#include "language.hpp"
#include "language.kgen.h"

#include "buffer.hpp"

#include <array>
#include <cmath>
#include <utility>

namespace physics
{
namespace detail
{

constexpr int tile = 64;
const float weights[] = {0.25f, 0.5f, 0.25f};

template <class F> float sum_of(int count, F term)
{
    float sum = 0;
    for (int n = 0; n < count; n++)
        sum += term(n);
    return sum;
}

} // namespace detail

#pragma kgen kernel block(2 * detail::tile)
void blur(int i, const float *in, float *out)
{
    out[i] = detail::sum_of(3, [&](int n) { return detail::weights[n] * in[i + n - 1]; });
}

#pragma kgen kernel
void project(std::size_t i, const Box &box, Vector<float> axis, float *out)
{
    const float sign = box.wall == Wall::reflects ? -1.0f : 1.0f;
    out[i] = sign * dot(axis, Vector<float>{box.width(), float(i)});
}

} // namespace physics

// Overloads

#pragma kgen kernel name(halve_int)
void halve(int i, int *x)
{
    x[i] >>= 1;
}

#pragma kgen kernel name(halve_float)
void halve(int i, float *x)
{
    x[i] *= 0.5f;
}

// A redeclaration, a static function, and one in an unnamed namespace

void negate(int i, int *x);
void negate(int index, int *values)
{
    values[index] = -values[index];
}
#pragma kgen kernel
void negate(int i, int *x);

#pragma kgen kernel
static void increment(int i, int *x)
{
    ++x[i];
}

namespace
{
#pragma kgen kernel
inline void decrement(int i, int *x) noexcept
{
    x[i]--;
}
} // namespace

// Templates

#pragma kgen kernel instance(fill_int: int) instance(fill_double: double) block(1024 / sizeof(T))
template <class T> void fill(long i, T value, T *out)
{
    out[i] = value;
}

#pragma kgen kernel instance(add_3: Step::add, 3) instance(times_minus_2: Step::multiply, -2, true) items(Wide ? 4 : 1) block(How == Step::add ? 64 : 32)
template <Step How, int Operand, bool Wide = false> void apply(int i, int *x)
{
    if constexpr (How == Step::add)
        x[i] += Operand;
    else
        x[i] *= Operand;
}

template <class T> struct View {
    T *elements;
};

#pragma kgen kernel instance(clear_int: int) instance(clear_float: float)
template <class T> void clear(int i, View<T> view)
{
    view.elements[i] = 0;
}

#pragma kgen kernel instance(sum_of_two: int, float)
template <class... Terms> void sum_all(int i, float *out, Terms... terms)
{
    out[i] = (terms + ...);
}

template <class T> void describe(int i, T *out)
{
    out[i] = 1;
}
template <> void describe<int>(int i, int *out)
{
    out[i] = 2;
}
#pragma kgen kernel instance(describe_float: float) instance(describe_int: int)
template <class T> void describe(int i, T *out);

// Pragmas from macros

#define PRAGMA(text) _Pragma(#text)
#define KERNEL(...) PRAGMA(kgen kernel __VA_ARGS__)
#define DEFINE_BINARY(name, op)                                                                    \
    KERNEL() void name(int i, const int *a, int *b)                                                \
    {                                                                                              \
        b[i] = a[i] op b[i];                                                                       \
    }

DEFINE_BINARY(subtract, -)
DEFINE_BINARY(exclusive_or, ^)

#define THREADS 96
KERNEL(block(THREADS) name(block_size))
void read_block_size(int i, int *out)
{
    out[i] = int(blockDim.x);
}
#undef THREADS
#define THREADS 1

// Classes

class Counter
{
  public:
    explicit Counter(int *total) : total_(total) {}
    Counter(const Counter &) = delete;
    ~Counter() { *total_ = count_; }
    Counter &operator+=(int n);
    static int unit() { return 1; }

  private:
    int *total_;
    int count_ = unit() - 1;
};

Counter &Counter::operator+=(int n)
{
    count_ += n;
    return *this;
}

struct Interval {
    struct Place {
        int at;
        int operator*() const { return at; }
        void operator++() { at++; }
        bool operator!=(Place other) const { return at != other.at; }
    };
    int size;
    Place begin() const { return {0}; }
    Place end() const { return {size}; }
};

struct Scale {
    Scale(int n) : factor(2 * n) {}
    explicit Scale(const std::vector<int> &all) : factor(all.at(0)) {}
    int factor;
};

struct Scales {
    Scale first, second;
};

#pragma kgen kernel
void triangle(int i, int *out)
{
    Counter counter(out + i);
    const Scales scales = {1, 2};
    const auto [low, high] = std::pair<int, int>(0, scales.second.factor);
    const std::array<int, 2> bounds = {low, high};
    for (int n : Interval{i + bounds[1]})
        counter += n;
}

// Functors

#pragma kgen kernel name(ramp)
using RampKernel = Ramp;

#pragma kgen kernel block(threads)
struct Offset {
    static constexpr int threads = 32;
    int amount;

    void operator()(int i, int *x) { x[i] += amount; }
};

#pragma kgen kernel reduce(+: sum) index(row, column)
void count_cells(int column, int row, int width, long &sum)
{
    sum += row * width + column;
}

// A barrier two calls deep, made safe by active()

constexpr int ring = 256;

static void wait_for_block()
{
    __syncthreads();
}

static int from_previous_thread(int value)
{
    __shared__ int values[ring];
    values[threadIdx.x] = value;
    wait_for_block();
    return values[(threadIdx.x + ring - 1) % ring];
}

#pragma kgen kernel block(ring) active(is_real)
void rotate(int i, bool is_real, int *out)
{
    const int previous = from_previous_thread(is_real ? i : -1);
    if (is_real)
        out[i] = previous;
}

static void check_last_block()
{
    const Buffer<int> out(ring + 2);
    CHECK_OK(rotate_launch(nullptr, kgen_upto(ring + 1), out));
    const std::vector<int> result = out.read();
    for (int i = 0; i < ring; i++)
        CHECK_EQUAL(result[i], (i + ring - 1) % ring);
    CHECK_EQUAL(result[ring], -1);
    CHECK_EQUAL(result[ring + 1], 0);
}

static void check_namespaces()
{
    Buffer<float> in = {0, 4, 8, 4}, out(4);
    CHECK_OK(blur_launch(nullptr, kgen_span(1, 3), in, out));
    CHECK(out.holds({0, 4, 6, 0}));
    const physics::Box box = {{1, 0}, {3, 0}, physics::Wall::reflects};
    CHECK_OK(project_launch(nullptr, kgen_upto(4), box, {1, 10}, out));
    CHECK(out.holds({-2, -12, -22, -32}));
}

static void check_declarations()
{
    Buffer<int> x = {4, 6};
    Buffer<float> y = {1, 3};
    const kgen_range all = kgen_upto(2);
    CHECK_OK(halve_int_launch(nullptr, all, x));
    CHECK_OK(halve_float_launch(nullptr, all, y));
    CHECK(x.holds({2, 3}) && y.holds({0.5f, 1.5f}));
    CHECK_OK(negate_launch(nullptr, all, x));
    CHECK_OK(increment_launch(nullptr, kgen_span(0, 1), x));
    CHECK_OK(decrement_launch(nullptr, kgen_span(1, 2), x));
    CHECK(x.holds({-1, -4}));

    int on_host = 8;
    halve(0, &on_host);
    CHECK_EQUAL(on_host, 4);
}

static void check_templates()
{
    Buffer<int> x(2);
    Buffer<float> y(2);
    Buffer<double> z(2);
    const kgen_range all = kgen_upto(2);
    CHECK_OK(fill_launch(nullptr, all, 5, x.data()));
    CHECK_OK(fill_launch(nullptr, all, 0.1, z.data()));
    CHECK_OK(add_3_launch(nullptr, all, x));
    CHECK_OK(times_minus_2_launch(nullptr, kgen_upto(1), x));
    CHECK_OK(sum_of_two_launch(nullptr, all, y, 1, 0.5f));
    CHECK(x.holds({-16, 8}) && y.holds({1.5f, 1.5f}) && z.holds({0.1, 0.1}));
    CHECK_OK(describe_launch(nullptr, all, x.data()));
    CHECK_OK(describe_launch(nullptr, all, y.data()));
    CHECK_OK(clear_launch(nullptr, kgen_upto(1), View<int>{x}));
    CHECK(x.holds({0, 2}) && y.holds({1, 1}));
}

static void check_macros()
{
    Buffer<int> a = {7, 9}, b = {1, 2};
    CHECK_OK(subtract_launch(nullptr, kgen_upto(2), a, b));
    CHECK_OK(exclusive_or_launch(nullptr, kgen_upto(2), a, b));
    CHECK(b.holds({1, 14}));
    CHECK_OK(block_size_launch(nullptr, kgen_upto(2), b));
    CHECK(b.holds({96, 96}));
}

static void check_classes()
{
    Buffer<int> x(3);
    CHECK_OK(triangle_launch(nullptr, kgen_upto(3), x));
    CHECK(x.holds({6, 10, 15}));
    CHECK_OK(ramp_launch(nullptr, kgen_upto(3), Ramp{x, 2}));
    CHECK_OK(Offset_launch(nullptr, kgen_upto(3), Offset{10}, x));
    CHECK(x.holds({10, 12, 14}));
    long sum = 0;
    CHECK_OK(count_cells_launch(nullptr, kgen_upto(2), kgen_upto(5), 5, &sum));
    CHECK_EQUAL(sum, 45);
}

int main()
{
    check_namespaces();
    check_declarations();
    check_templates();
    check_macros();
    check_classes();
    check_last_block();
    return check_finish();
}

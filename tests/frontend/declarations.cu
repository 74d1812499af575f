// Every shape of declaration that a mark must fit into, or a wrapper must call. NOLINTFILE
// clang-format off
#include "declarations.hpp"

#include <cassert>
#include <cstdio>
#include <type_traits>

using namespace lib;

float before_its_callee(float) { return declared_unmarked(); }
float lib::declared_unmarked(float x) { return x; }
void lib::host_only(const char *text) { fputs(text, stderr); }

namespace { struct Hidden { int get(int x) const { return x; } }; }
constexpr auto square = [](float x) { return x * x; };
template <class T> constexpr T pi = T(3.14);
static constexpr float table[2][2] = {{1, 2}, {3, 4}};
const Point origin{1};
constexpr float least = 1;
static const float *const rows[] = {table[0], table[1]};
float by_reference(const float &x) { return x + *rows[x > 0]; }

inline Point operator+(Point a, Point b) { return {a.x + b.x}; }
struct Flag { friend Flag operator-(Flag f) { return f; } template <class T> T pass(T) const; explicit operator bool() const { return true; } };
template <class T> T Flag::pass(T x) const { return x; }
template <class T> struct Cell { Cell(); ~Cell(); T get() const; T value; };
template <class T> Cell<T>::Cell() : value(1) {}
template <class T> Cell<T>::~Cell() {}
template <class T> T Cell<T>::get() const { return value; }
template <class T> struct Cell<T *> { int get() const { return 2; } };

[[nodiscard]] static auto trailing(int x) -> int { return x; }
template <class T, std::enable_if_t<(sizeof(T) > 2), int> = 0> T enabled(T x) { return x; }
template <class T> concept Small = sizeof(T) < 8;
template <class T> requires (sizeof(T) > 1) && ::Small<T> T constrained(T x) { return x; }
auto abbreviated(auto x) { return x; }
extern "C" float with_linkage(float x) { return x; }
float one_of_two(float), two_of_two(float);
float one_of_two(float x) { return x; }
float two_of_two(float x) { return x; }
int recursive(int n) { return n < 2 ? n : recursive(n - 1); }
__device__ __forceinline__ float on_device(float x) { return __expf(x); }
float calls_the_device(float x) { return on_device(x); }

#define INLINE static inline
#define IDENTITIES(name) float name(float x) { return x; } float name##_again(float x) { return x; }
#define AS_IT_IS(...) __VA_ARGS__
INLINE float after_a_macro(float x) { return x; }
IDENTITIES(from_a_macro)
AS_IT_IS(float in_an_argument(float x) { return x; } float in_an_argument_too(float x) { return x; })

#pragma kgen kernel
void calls_all(int i, float *y, Point p, Kind kind, Row<float> row, Row<int, 3>::Place place)
{
    static const int steps[] = {1, 2};
    assert(i >= 0);
    y[i] = before_its_callee(1) + Hidden().get(steps[i & 1]) + square(2) + pi<float> + table[i & 1][1] +
           (origin + p).x + (-Flag()).pass(1) + bool(Flag()) + Cell<float>().get() + Cell<int *>().get() +
           trailing(1) + enabled(1) + constrained(1) + abbreviated(1) + with_linkage(1) + one_of_two(1) +
           two_of_two(1) + by_reference(least) + recursive(i) + calls_the_device(1) + after_a_macro(1) + from_a_macro(1) +
           from_a_macro_again(1) + in_an_argument(1) + in_an_argument_too(1) + int(kind) + row.items[0] + place.at;
}

#pragma kgen kernel items(1) instance(from_the_header: float)
template <class T> __device__ void defined_here(int i, T *x);
#pragma kgen team instance(entry_from_the_header: float)
template <class T> __global__ void entry_defined_here(T *x);
#pragma kgen team
__global__ void entry_declared_here(float *x) { *x = 1; }
FILL_KERNEL(from_the_headers_macro, i)

#pragma kgen team instance(odd_arguments: '>', 4L, second, const Row<int> *)
template <char C, auto N, Kind K, class T> void arguments(int *y) { *y = C + N + int(K) + sizeof(T); }
#pragma kgen team instance(empty_pack:)
template <class... T> void pack(int *y, T...) { *y = 1; }
#pragma kgen team instance(of_a_template: Cell, float)
template <template <class> class C, Small T> void holder(T *y) { *y = C<T>().get(); }
#pragma kgen team name(narrow) block(32)
#pragma kgen team name(wide) block(64)
auto marked_twice(int *const y, int value = 2) -> void { *y = value; }
struct Statics { static void member(int *y); };
#pragma kgen team
void Statics::member(int *y) { *y = 0; }

namespace outer::inner
{
#pragma kgen team
static __global__ void __launch_bounds__(128) bounded(float *y) { static __shared__ float s[4]; s[0] = after_a_macro(1); *y = s[0]; }
#pragma kgen symbol
int counter = 3;
void merge(Point *total, const Point *other) { total->x += other->x; }
void start(Point *total) { total->x = 0; }
#pragma kgen kernel items(1) reduce(merge, start: total)
void sums(unsigned i, Point *total) { total->x += i * counter; }
} // namespace outer::inner

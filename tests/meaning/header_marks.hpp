// NOLINTFILE: a C++ header with no device marks.
// clang-format off
#pragma once
#include <algorithm>
#include <array>
#include <cstdio>
#include <kgen.h>

namespace lib
{
constexpr float plain[] = {1, 2};
inline constexpr float shared[] = {3, 4};
constexpr std::array<int, 2> in_a_class = {5, 6};
constexpr float least = 7;
KGEN_CONSTANT_TABLE constexpr float marked[] = {8, 9};
constexpr float by_constexpr(int k) { return plain[k]; }

struct Negate { float operator()(float x) const { return -x; } };
inline constexpr Negate negate;
constexpr auto negate_again = [](float x) { return negate(x); };

inline float declared_first(float x);
template <class T> T same(T x);
template <class T> T same(T x) { return x; }
template <> inline int same(int x) { return x + 1; }
inline float declared_first(float x) { return same(x) * 2; }
static float not_inline(float x) { return x + 1; }
[[nodiscard]] inline auto with_a_lambda(float x) { return [x] { return not_inline(x); }(); }
inline float with_a_class(float x) { struct Local { float get(float v) { return v; } }; return Local().get(x); }

struct Hit {
    float t;
    explicit Hit(float at) : t(at) {}
    ~Hit();
    float later() const;
    int in_the_input() const;
    template <class T> T as() const { return T(t); }
    friend bool operator<(const Hit &a, const Hit &b) { return a.t < b.t; }
};
inline Hit::~Hit() {}
inline float Hit::later() const { return t + 1; }

template <class T> struct Row {
    T items[2];
    const T *begin() const { return items; }
    const T *end() const;
    static T one() { return 1; }
    void print() const { std::fputs("row\n", stderr); }
};
template <class T> const T *Row<T>::end() const { return items + 2; }

#define AS_IT_IS(...) __VA_ARGS__
AS_IT_IS(inline int in_an_argument(int k) { return k; })

inline void count(int *total) { kgen_atomic_add(total, 1); }
inline void count_twice(int *total) { count(total), count(total); }
} // namespace lib

// Types that a GPU does not share with the host. NOLINTFILE
// clang-format off
#include <cmath>
#include <stddef.h>
#include <limits>

#include "device_types.h"

#pragma kgen kernel
void target(int i, const long double *x, double *y) { y[i] = (double)x[i]; } // error: 'target' uses long double.*use double
#pragma kgen kernel
void stored(int i, long double *x) { x[i] = 1; } // error: uses long double
#pragma kgen kernel
void stepped(int i, long double *x) { *(char *)(x + i) = 1; } // error: uses long double
#pragma kgen kernel
void by_value(int i, extended a, double *y) { y[i] = 1; } // error: 'a' holds a long double
#pragma kgen kernel
void in_a_value(int i, Outer outer, double *y) { y[i] = 1; } // error: 'outer' holds a long double .the member 'sum' of 'Cell'
#pragma kgen kernel
void in_a_base(int i, Derived<long double> d, double *y) { y[i] = d.own; } // error: 'd' holds a long double
#pragma kgen kernel reduce(+: sum)
void reduced(int i, long double *sum) { *sum += i; } // error: 'sum' holds a long double
#pragma kgen kernel
void strided(int i, Cell *cells) { cells[i].before = 1; } // error: member 'sum' of 'Cell'
#pragma kgen kernel
void shifted(int i, const Cell *cell, int *y) { y[i] = cell->after; } // error: member 'sum' of 'Cell'
#pragma kgen kernel
void behind_a_member(int i, View view) { view.y[i] = view.history[i]; } // error: uses long double
#pragma kgen kernel
void local(int i, double *y) { long double t; (void)&t; y[i] = 1; } // error: uses long double
#pragma kgen kernel
void temporary(int i, double *y) { y[i] = y[i] * 1.0L; } // error: cast a constant
#pragma kgen kernel
void updated(int i, double *y) { y[i] += 0.1L; } // error: uses long double
#pragma kgen kernel
void called(int i, double *y) { y[i] = sqrtl(y[i]); } // error: uses long double
#pragma kgen kernel
void measured(int i, int *y) { y[i] = sizeof(long double); } // error: uses long double
#define BYTES_OF(T) sizeof(T)
#pragma kgen kernel
void measured_in_a_macro(int i, int *y) { y[i] = BYTES_OF(long double); } // error: uses long double
#pragma kgen kernel
void aligned(int i, int *y) { y[i] = alignof(max_align_t); } // error: uses long double
#pragma kgen kernel
void offset(int i, int *y) { y[i] = offsetof(Cell, after); } // error: uses long double
#pragma kgen symbol
Cell global;
#pragma kgen kernel
void from_a_global(int i, int *y) { y[i] = global.after; } // error: member 'sum' of 'Cell'
template <class T> double twice(double x) { T t = x; return t + t; } // error: 'in_a_helper' calls 'twice'
#pragma kgen kernel
void in_a_helper(int i, double *y) { y[i] = twice<double>(y[i]) + twice<long double>(y[i]); }
#pragma kgen kernel
void complex_target(int i, double *y) { y[i] = __real__((long double _Complex *)y)[i]; } // error: uses long double

static const long double third = 1.0L / 3;
constexpr double operator""_km(long double x) { return x * 1000; }
#pragma kgen kernel
void folded(int i, double *y) // quiet
{
    const long double half = 0.5L;
    const double table[] = {0.1L, 2 * M_PIl}, pi = 3.14159L;
    y[i] = (double)(half * third) + table[i % 2] * pi + 1.5_km + (double)std::numeric_limits<long double>::epsilon();
    if constexpr (sizeof(int) == 1)
        y[i] *= 2.0L;
}
#pragma kgen kernel
void untouched(int i, View view, const Cell *cell) { view.y[i] = cell->before + (view.history != nullptr) + sizeof(Cell *); } // quiet
#pragma kgen kernel
void other_sizes(int i, int *y) { y[i] = BYTES_OF(double) + BYTES_OF(long double *); } // quiet
#pragma kgen kernel
void wide_integers(int i, __int128 a, __int128 *y) { y[i] *= a; } // quiet
long double on_the_host(const Cell *cells) { return sqrtl(cells[1].sum[0]); } // quiet

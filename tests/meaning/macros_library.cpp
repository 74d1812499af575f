// NOLINTFILE: every kernel doubles x. libclang says that it is gcc 4, which no compiler does.
// clang-format off
#include <kgen.h>

#include "macros_library.h"
// A second time, as a library's headers include its setup.
#include "macros_library.h"

#pragma kgen kernel
void hints(int i, const lib::real *x, lib::real *y) { y[i] = lib::twice(x[i]); }

#pragma kgen kernel
void unrelated(int i, const float *x, float *y)
{
    const float size = x[i];
    y[i] = 2 * size;
}

namespace app
{
constexpr int half = lib::width / 2;
#pragma kgen kernel block(half) active(is_real)
void typed(lib::word i, const lib::word &times, const float *x, float *y, bool is_real)
{
    if (is_real)
        y[i] = lib::half_of(2 * times) * x[i];
}
} // namespace app

#pragma kgen kernel instance(scaled_f32: float, 2) block(Times * lib::width) reduce(+: calls)
template <class T, int Times> void scaled(lib::word i, const T *x, T *y, lib::word &calls)
{
    y[i] = x[i] * lib::waiting({Times});
    calls += 1;
}

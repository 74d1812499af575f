// NOLINTFILE: it declares again what its header does, on purpose.
#include "symbols.h"

extern "C" {
#pragma kgen symbol
extern double dt;
#pragma kgen symbol
extern int nx, nz;
#pragma kgen symbol
extern long visits;
}

namespace second
{
#pragma kgen symbol name(second_bias)
static double bias[2] = {0, 1000};
} // namespace second

#define TWICE(x) ((x) + (x))

#pragma kgen kernel
void other(int i, double dt, double *y)
{
    const auto cell = [](int k) { return CELL(k); };
    y[i] = dt * ::dt + cell(i + 1) + TWICE(second::bias[1]) + double(visits);
}

#pragma kgen team block(32)
void visit_again()
{
    kgen_atomic_add(&visits, 1);
}

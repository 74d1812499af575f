/* NOLINTFILE: kernels in C that use a header's unmarked helpers and tables. */
// clang-format off
#include "header_marks.h"

const int DEFINED_LATER[2] = {1, 1};
int in_the_input(int k) { return 3 * k; }

#pragma kgen kernel items(1)
void from_c(int i, double *y)
{
    const struct Pair origin = ORIGIN;
    y[i] = twice(i) + pair(i)->high + origin.low + ROWS[i % 2][1] + ONLY_FOLDED[1] + FROM_A_MACRO[i % 2] +
           converts(-2.5f) + after_a_macro(i) + add_two(i) + calls_the_input(i);
    if (sizeof(int) == 1)
        y[i] = only_in_dead_code(i);
}

/* The host still has them all. */
double on_the_host(int k) { return twice(k) + pair(k)->high; }

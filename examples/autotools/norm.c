/* The host side of the library: copy, launch, take the root. */
#include "norm.h"

#include "squares.kgen.h"

#include <math.h>

const char *norm(const double *x, size_t count, double *length)
{
    void *copy = NULL;
    double sum = 0;
    const bool failed = kgen_malloc(&copy, count * sizeof *x) ||
                        kgen_copy(NULL, copy, x, count * sizeof *x) ||
                        add_squares_launch(NULL, kgen_upto((int64_t)count), copy, &sum);
    *length = sqrt(sum);
    return kgen_free(copy) || failed ? kgen_last_error() : NULL;
}

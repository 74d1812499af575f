// A functor of axes.cu, whose subscript uses a member.
#ifndef AXES_FUNCTOR_H
#define AXES_FUNCTOR_H

#include <kgen.h>

struct Gather {
    const int *a;
    long n, step;

    KGEN_FUNCTION void operator()(long r, long c, int *y) const { y[r * step] ^= a[r * n + c]; }
};

#endif

/* A helper that host code and kernels share. */
#ifndef COLLATZ_H
#define COLLATZ_H

#include <kgen.h>

KGEN_FUNCTION static inline long collatz_next(long n)
{
    return n % 2 ? 3 * n + 1 : n / 2;
}

#endif

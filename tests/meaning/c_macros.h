/* What c_macros.c shares with its driver, and macros that kgen edits in its copy. NOLINTFILE */
#ifndef C_MACROS_H
#define C_MACROS_H

#include <math.h>
#include <stdbool.h>

enum { MOST_RESULTS = 64 };

struct inputs {
    float x, minus;
    int zero, minus_one;
    long big;
};

#define QUOTE_NOW(...) #__VA_ARGS__
#define QUOTE(...) QUOTE_NOW(__VA_ARGS__)
#define JOIN_NOW(a, b) a##b
#define JOIN(a, b) JOIN_NOW(a, b)
#define SQUASH atan

#if !defined(signbit) || !defined isnan
#undef signbit
#define signbit(x) 7
#endif

#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L
#define AT_LEAST(n) static n
#else
#define AT_LEAST(n) n
#endif

#if __STDC_VERSION__ >= 199901L
#define NEAREST(x) lround(x)
#else
#define NEAREST(x) (long)((x) + 0.5)
#endif

#endif

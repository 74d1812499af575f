/* What c_arithmetic.c shares with its driver, and code that kgen edits in its copy. NOLINTFILE */
#ifndef C_ARITHMETIC_H
#define C_ARITHMETIC_H

#include <kgen.h>
#include <math.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__STDC_VERSION__) && __STDC_VERSION__ >= 199901L
#define STANDARD 99
#else
#define STANDARD 89
#endif

enum { MOST_RESULTS = 256 };

enum colour { RED, GREEN, BLUE };
typedef enum { BEHIND = -1, AHEAD = 1 } Side;
enum flags { LOW = 1, HIGH = 0x80000000U };
enum huge { SMALL = 1, HUGE_ONE = 0x100000000 };

struct fields {
    unsigned long narrow : 3, word : 32, wide : 40;
    long signed_wide : 48;
    unsigned three : 3;
    enum colour colour : 2, whole : 32;
    enum flags flag : 3;
};

/* Values that no compiler can fold. */
struct inputs {
    float x, minus;
    int zero, minus_one;
    long big;
};

#define LARGER(a, b) ((a) > (b) ? (a) : (b))
#define ONCE_LARGER(a, b)                                                                          \
    ({                                                                                             \
        __typeof__(a) first = (a);                                                                 \
        __typeof__(b) second = (b);                                                                \
        first > second ? first : second;                                                           \
    })
#define BEFORE(a) ((a)-1)
#define SIZE_OF(a) sizeof(a)
#define WAVE(a) (tan(a) + abs(a))
#define BOTH_COLOURS (GREEN | BLUE)

static inline KGEN_FUNCTION double in_header(float x)
{
    return sinh(x) + abs(x * 10) + isinf(-x / (x - x));
}

/* None of this can differ. */
static inline KGEN_FUNCTION int harmless(enum colour k, const int *table)
{
    int sum = k - 1;
    for (int i = 0; i < k; i++)
        sum += table[k - 1] + (k + 1) % 3;
    return sum + (k == BLUE) + (k < BLUE) + (RED - 1 < 0);
}

static inline KGEN_FUNCTION double differs(enum colour k, struct fields s)
{
    return (k - 1 < 0) + 2 * (k <= BLUE) + 4.0 * (s.wide + 1) + sizeof 'a';
}

#define DEFINE_STORE(T)                                                                            \
    static inline KGEN_FUNCTION int store_##T(T *to, T value)                                      \
    {                                                                                              \
        if (value < 0)                                                                             \
            return -1;                                                                             \
        *to = value;                                                                               \
    }
DEFINE_STORE(double)

#define REAL float
#define NAME repeated_float
#include "c_repeated.h"
#define REAL double
#define NAME repeated_double
#include "c_repeated.h"

/* It must compile all the same. */
static inline KGEN_FUNCTION enum colour unused(int n)
{
    return n;
}

#ifdef __cplusplus
}
#endif

#endif

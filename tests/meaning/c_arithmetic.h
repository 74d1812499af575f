/* What c_arithmetic.c shares with its driver, and code that kgen cannot edit. NOLINTFILE */
#ifndef C_ARITHMETIC_H
#define C_ARITHMETIC_H

#include <kgen.h>
#include <math.h>
#include <stdlib.h>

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

/* It would be refused if it were used. */
static inline KGEN_FUNCTION int unused(enum colour k)
{
    return k - 1 < 0;
}

#endif

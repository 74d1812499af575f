/* What invented kernels may use besides their arrays. The grammars show how. */
#ifndef HELPERS_H
#define HELPERS_H

#include <kgen.h>
#include <string.h>

/* serial_c.h has its own. */
#ifndef SERIAL_C_H
#include <assert.h>
#endif

#define BOTH(a, b) ((a) && (b))
#define LEAVE_IF(condition)                                                                        \
    if (condition)                                                                                 \
    return
#define ADD_TO(element, value) element += value
#define COUNTED(target) x[i]++, target
#define COUNTED_WORD x[i]++, t
#define EQUALS_LATER(element, target) element++, target
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MIN(MAX(value, low), high)
#define FLAT(row, column, width) ((row) * (width) + (column))
#define AT(array, index) (array)[index]
#define CALL(function, argument) function(argument)
#define ROOT(value) sqrt(value)
#define SIZE_OF(value) sizeof(value)
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_BELOW(counter, end) for (int counter = 0; (counter) < (end); (counter)++)
/* Operators that are hard to find in the text, and that bind to their neighbours. */
#define PLUS +
#define APPLY(a, operation, b) (a operation b)
#define MINUS(a, b) a - b
#define TWICE(a) a * 2
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct pair {
    unsigned first, second;
} pair;

struct box {
    unsigned few[4];
};

union words {
    unsigned whole;
    unsigned char bytes[4];
};

/* Of a window kernel's rows, where their length is a constant. */
enum { ROW_CELLS = 160 };

/* Where a window kernel's upper edge along x is, if that is a constant. */
enum { FIXED_EDGE = 75 };

/* Elements of window kernels. */
typedef struct two_bytes {
    uint8_t a, b;
} two_bytes;

typedef struct three_bytes {
    uint8_t a, b, c;
} three_bytes;

typedef struct __attribute__((aligned(4))) aligned_bytes {
    uint8_t a, b, c, d;
} aligned_bytes;

typedef struct three_shorts {
    uint16_t a, b, c;
} three_shorts;

typedef struct three_words {
    unsigned a, b, c;
} three_words;

typedef struct two_longs {
    uint64_t a, b;
} two_longs;

typedef struct __attribute__((aligned(16))) aligned_words {
    unsigned a, b, c, d;
} aligned_words;

typedef struct padded_word {
    uint8_t a;
    uint16_t b;
} padded_word;

typedef struct padded_long {
    uint8_t a;
    uint16_t b;
    unsigned c;
} padded_long;

typedef struct padded_at_end {
    unsigned a;
    uint8_t b;
} padded_at_end;

typedef struct packed_colour {
    uint16_t a : 5, b : 6, c : 5;
} packed_colour;

typedef struct packed_word {
    unsigned a : 8, b : 13;
    int c : 11;
} packed_word;

typedef unsigned triple[3];
typedef volatile unsigned volatile_word;

KGEN_FUNCTION inline unsigned mix(unsigned a, unsigned b)
{
    return (a ^ a >> 5) * 40503U + b;
}

KGEN_FUNCTION inline unsigned unmix(unsigned a, unsigned b)
{
    return a - b;
}

KGEN_FUNCTION inline void exchange(unsigned *a, unsigned *b)
{
    const unsigned kept = *a;
    *a = *b;
    *b = kept;
}

KGEN_FUNCTION inline unsigned pick_of_four(unsigned which, unsigned seed)
{
    unsigned few[4];
    for (unsigned n = 0; n < 4; n++)
        few[n] = mix(seed, n);
    return few[which & 3];
}

KGEN_FUNCTION inline unsigned fibonacci(unsigned n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

KGEN_FUNCTION inline long flat(long row, long column, long width)
{
    return row * width + column;
}

KGEN_FUNCTION inline int clamp_below(int value, int end)
{
    if (value < 0)
        return 0;
    if (value >= end)
        value = end - 1;
    return value;
}

KGEN_FUNCTION inline int wrap_below(int value, int end)
{
    const int rest = value % end;
    return rest < 0 ? rest + end : rest;
}

KGEN_FUNCTION inline unsigned char low_byte(long value)
{
    return value;
}

KGEN_FUNCTION inline bool is_inside(long value, long end)
{
    return value >= 0 && value < end;
}

KGEN_FUNCTION inline void split(long value, long width, long *row, long *column)
{
    *row = value / width;
    *column = value % width;
}

/* Both zeros give 0, as fmax and fmin may return either. */
KGEN_FUNCTION inline unsigned long long bits_of(double value)
{
    union {
        double real;
        unsigned long long bits;
    } both = {value};
    return value == 0 ? 0 : both.bits;
}

KGEN_FUNCTION inline int fits_float(double value)
{
    return (float)value == value;
}

KGEN_FUNCTION inline void start_pair(pair *total)
{
    total->first = 0;
    total->second = 1;
}

KGEN_FUNCTION inline void merge_pair(pair *total, const pair *other)
{
    total->first += other->first;
    total->second *= other->second;
}

#endif

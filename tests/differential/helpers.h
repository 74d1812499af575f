/* What invented kernels may use besides their arrays. grammar.txt shows how. */
#ifndef HELPERS_H
#define HELPERS_H

#include <kgen.h>
#include <string.h>

#define BOTH(a, b) ((a) && (b))
#define LEAVE_IF(condition)                                                                        \
    if (condition)                                                                                 \
    return
#define ADD_TO(element, value) element += value
#define COUNTED(target) x[i]++, target
#define COUNTED_WORD x[i]++, t
#define EQUALS_LATER(element, target) element++, target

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

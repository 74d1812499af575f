#ifndef KGEN_TESTS_LANES_H
#define KGEN_TESTS_LANES_H

#include <kgen.h>

struct Best {
    float value;
    int at;
};

static inline KGEN_FUNCTION void start_best(Best *best)
{
    *best = {-1000, -1};
}

static inline KGEN_FUNCTION void keep_best(Best *best, const Best *other)
{
    if (other->value > best->value || (other->value == best->value && other->at < best->at))
        *best = *other;
}

#endif

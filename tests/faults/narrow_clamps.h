// Tests of a clamped value that narrow_clamps.cu does not spell itself.
#pragma once

#include <kgen.h>

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TOP 2
#define CLAMP(a, low, high) ((a) <= (low) ? (low) : (a) > (high) ? (high) : (a))
#define SAME(a, b) a == b
#define IS_TOP(level) ((level & 255) == TOP)
#define EITHER(test, first, second) ((test) ? (first) : (second))
#define QUOTE(test) (sizeof #test + (test))

#define PICK(result, level, table)                                                                 \
    switch (level) {                                                                               \
    case 0:                                                                                        \
        result = table[0];                                                                         \
        break;                                                                                     \
    case 1:                                                                                        \
        result = table[1];                                                                         \
        break;                                                                                     \
    case 2:                                                                                        \
        result = 100;                                                                              \
        break;                                                                                     \
    default:                                                                                       \
        result = -level;                                                                           \
    }

#define COUNT_DOWN(round, from) for (uint8_t round = from; round-- > 0;)
// NOLINTEND(bugprone-macro-parentheses)

KGEN_FUNCTION inline int pick_in_header(int level, const int *table)
{
    switch (level) {
    case 0:
        return table[0];
    case 1:
        return table[1];
    case 2:
        return 100;
    default:
        return -1;
    }
}

template <class T> KGEN_FUNCTION int weigh_in_header(T level, const int *table)
{
    return level == 2 ? table[2] : level == 1 ? table[1] : level;
}

// Clamps of narrow integers, each followed by a test that ptxas could merge with it. Every kernel
// stores 100 where its clamp gave the bound 2, and otherwise the clamped value.
#ifndef __CUDA_ARCH__
#include "narrow_clamps.h" // kgen does not read this branch
#endif
#include "narrow_clamps.h" // NOLINT(readability-duplicate-include)

#include <stdint.h>
#include <string.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define LOW_BYTE 255

#pragma kgen kernel
void switched(int i, const uint16_t *x, const int *table, int *y)
{
    uint16_t level = x[i];
    if (level > 2)
        level = 2;
    switch (level) {
    case 0:
        y[i] = table[0];
        break;
    case 1:
        y[i] = table[1];
        break;
    case 2:
        y[i] = 100;
        break;
    default:
        y[i] = -1;
    }
}

static int pick(int level, const int *table)
{
    switch (const int chosen = level) {
    case 0:
        return table[0];
    case 1:
        return table[1];
    case 2:
        return 100;
    default:
        return -chosen;
    }
}

#pragma kgen kernel
void switched_in_helper(int i, const uint16_t *x, const int *table, int *y)
{
    uint16_t level = x[i];
    if (level > 2)
        level = 2;
    y[i] = pick(level, table);
}

static int weigh(int level, const int *table)
{
    return level == 2 ? table[2] : level == 1 ? table[1] : level;
}

#pragma kgen kernel
void chained(int i, const uint16_t *x, const int *table, int *y)
{
    uint16_t level = x[i];
    if (level > 2)
        level = 2;
    y[i] = weigh(level, table) + weigh(level, table + 3);
}

#pragma kgen kernel
void masked(int i, const uint16_t *x, const int *table, int *y)
{
    uint16_t level = x[i];
    if (level > 2)
        level = 2;
    y[i] = (level & LOW_BYTE) == 2 ? table[2] : x[i];
}

#pragma kgen kernel
void counted(int i, uint16_t level, const int *table, int *y)
{
    if (level > 2)
        level = 2;
    for (int half = 0; half < 2; half++) {
        int last = 0;
        for (uint8_t round = level; round-- > 0;)
            last = last * 99 + table[round] + 1 - round;
        y[2 * i + half] = last;
    }
}

#pragma kgen kernel
void broken_off(int i, uint16_t level, const int *table, int *y)
{
    if (level > 2)
        level = 2;
    for (int half = 0; half < 2; half++) {
        int last = 0;
        for (uint8_t round = level;; round--) {
            if (round == 0)
                break;
            last = last * 99 + table[round - 1] + 2 - round;
        }
        y[2 * i + half] = last;
    }
}

#pragma kgen team block(300)
__global__ void in_team(const uint16_t *x, const int *table, int *y)
{
    const int i = threadIdx.x;
    uint16_t level;
    memcpy(&level, x + i, sizeof level);
    if (level > 2)
        level = 2;
    y[i] = (level & LOW_BYTE) == 2 ? table[2] : x[i];
}

static uint16_t clamped(uint16_t level)
{
    if (level > 2)
        level = 2;
    return level;
}

#pragma kgen kernel
void switched_in_header(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = pick_in_header(level, table);
}

#pragma kgen kernel
void chained_in_header(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = weigh_in_header(level, table) + weigh_in_header(level, table + 3);
}

#pragma kgen kernel
void switched_in_macro(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    PICK(y[i], level, table)
}

#pragma kgen kernel
void masked_in_macro(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = IS_TOP(level) ? table[2] : x[i];
}

#pragma kgen kernel
void operands_in_arguments(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = SAME((level & LOW_BYTE), TOP) ? table[2] : x[i];
}

#pragma kgen kernel
void test_in_argument(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = EITHER((level & LOW_BYTE) == TOP, table[2], x[i]);
}

#pragma kgen kernel
void clamped_by_macro(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = CLAMP(level & LOW_BYTE, 0, 2) == 2 ? table[2] : x[i];
}

#pragma kgen kernel
void across_branches(int i, const uint16_t *x, const int *table, int *y)
{
    const uint16_t level = clamped(x[i]);
    y[i] = (level & LOW_BYTE) ==
#ifdef __CUDA_ARCH__
                   TOP
#else
                   2
#endif
               ? table[2]
               : x[i];
}

#pragma kgen kernel
void counted_in_macro(int i, uint16_t level, const int *table, int *y)
{
    level = clamped(level);
    for (int half = 0; half < 2; half++) {
        int last = 0;
        COUNT_DOWN(round, level)
        last = last * 99 + table[round] + 1 - round;
        y[2 * i + half] = last;
    }
}

// The rest must still compile, and mean the same, with their values wrapped.
enum class Colour : uint8_t { red, green, blue };

struct Tag {
    int number;
};

struct Packed {
    unsigned low : 14;
};

struct Counted {
    uint16_t number;
    explicit Counted(uint16_t from) : number(from) {}
    Counted(const Counted &) = delete;
    operator uint16_t() const { return number; }
};

static bool operator==(const Tag &a, const Tag &b)
{
    return a.number == b.number;
}

template <class T> static int same(T a, T b)
{
    return a == b;
}

template <class... T> static int share_six(T... values)
{
    return (0xffff & ... & values) == 6;
}

static constexpr bool is_two(uint16_t value)
{
    return value == 2;
}
static_assert(is_two(2));

#if !IS_TOP(258) || SAME(1, 2)
#error "an edited macro has another value in a condition"
#endif
static_assert(SAME(Colour::red, Colour::red));

#pragma kgen kernel
void spellings(int i, unsigned three, const uint16_t *x, int *y)
{
    uint16_t value = x[i];
    int sum = same(value, x[i]) + same(Tag{value}, Tag{value}) + same(0.5F, 0.5F);
    sum += 10 * share_six(value, value, 6) + 100 * is_two(value);
    const Packed packed = {value};
    sum += (packed.low == i) - (packed.low == three - 3 + i);
    sum += 1000 * ((value & 3) == three) + 10000 * (Counted(value) == 5);
    switch (static_cast<Colour>(value % 3)) {
    case Colour::blue:
        sum += 100000;
        break;
    default:
        break;
    }
    sum += SAME(x, nullptr);
    sum += QUOTE(value == 300) - sizeof "value == 300";
    const bool is_seven = 7 == value
#ifndef __CUDA_ARCH__
                                   + 0
#endif
        ;
    switch (uint16_t &same_value = value) {
    case 7:
        same_value = is_seven;
    }
    y[2 * i] = sum;
    y[2 * i + 1] = value;
}

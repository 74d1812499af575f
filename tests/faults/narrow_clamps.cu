// Clamps of narrow integers, each followed by a test that ptxas could merge with it. Every kernel
// stores 100 where its clamp gave the bound 2, and otherwise the clamped value.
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

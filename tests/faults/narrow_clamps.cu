// Clamps of narrow integers, each followed by a test that ptxas could merge with it. Every kernel
// stores 100 where its clamp gave the bound 2, and otherwise the clamped value.
#include <stdint.h>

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

// The rest must still compile, and mean the same, with their values wrapped.
enum class Colour : uint8_t { red, green, blue };

struct Tag {
    int number;
};

static bool operator==(const Tag &a, const Tag &b)
{
    return a.number == b.number;
}

template <class T> static int same(T a, T b)
{
    return a == b;
}

template <class... T> static int common_bits(T... values)
{
    return (0xffff & ... & values);
}

static constexpr uint8_t low_byte(uint16_t value)
{
    return value;
}
static_assert(low_byte(0x102) == 2);

#pragma kgen kernel
void spellings(int i, const uint16_t *x, int *y)
{
    const uint16_t value = x[i];
    const uint16_t pair[] = {value, 0x100};
    int sum = 0;
    for (const uint8_t low : pair)
        sum += low;
    switch (static_cast<Colour>(value % 3)) {
    case Colour::blue:
        sum += 1000;
        break;
    default:
        break;
    }
    const uint8_t clamped = MIN(value, 2);
    sum += same(value, pair[0]) + same(Tag{value}, Tag{value}) + same(0.5F, 0.5F);
    y[i] = sum + common_bits(value, value, 6) + low_byte(value) + clamped;
}

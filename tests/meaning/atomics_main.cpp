/* NOLINTFILE: it includes atomics.c. */
#include "atomic_functions.kgen.h"
#include "atomics.kgen.h"
#include "check.h"

#include <algorithm>
#include <type_traits>
#include <vector>

#include "atomics.c" // NOLINT(bugprone-suspicious-include)

/* Runs `launch` on a device copy of the values, and brings them back. */
template <class T, class Launch> static void on_device(std::vector<T> &values, Launch launch)
{
    T *copy = nullptr;
    REQUIRE_OK(kgen_malloc(&copy, values.size() * sizeof(T)));
    REQUIRE_OK(kgen_copy(nullptr, copy, values.data(), values.size() * sizeof(T)));
    CHECK_OK(launch(copy));
    REQUIRE_OK(kgen_copy(nullptr, values.data(), copy, values.size() * sizeof(T)));
    REQUIRE_OK(kgen_free(copy));
}

static void test_updates()
{
    enum { COUNT = 20001 };
    std::vector<State> states(1);
    State serial;
    memset(&serial, 0, sizeof serial);
    serial.truncated = 3 * COUNT;
    serial.product = serial.shifted = 1;
    serial.divided = 100000;
    serial.mask = ~0U;
    memcpy(states.data(), &serial, sizeof serial);
    for (int i = 0; i < COUNT; i++)
        update(i, &serial);
    on_device(states, [](State *s) { return update_launch(nullptr, kgen_upto(COUNT), s); });
    for (size_t at = 0; at < sizeof serial; at++)
        CHECK_THAT(((char *)states.data())[at] == ((char *)&serial)[at], "byte %zu", at);
}

static void test_captures()
{
    std::vector<State> states(1);
    std::vector<int> given(size_t(FORMS) * (TICKETS + 1));
    on_device(states, [&](State *s) {
        on_device(given, [&](int *g) { return capture_launch(nullptr, kgen_upto(TICKETS), s, g); });
        return KGEN_OK;
    });
    const long last = states[0].next[6];
    const long missing[FORMS] = {TICKETS, 0, 0, 0, TICKETS, 0, last, TICKETS};
    for (int form = 0; form < FORMS; form++)
        for (int ticket = 0; ticket <= TICKETS; ticket++)
            CHECK_THAT(given[form * (TICKETS + 1) + ticket] == (ticket != missing[form]),
                       "form %d, ticket %d", form, ticket);
}

static void test_simd()
{
    std::vector<int> row(size_t(ROWS) * ROW);
    on_device(row, [](int *r) { return carry_launch(nullptr, kgen_upto(1), 1, r); });
    for (int k = 0; k < ROWS * ROW; k++)
        CHECK_EQUAL(row[k], k % ROW);
}

static void test_indirect_calls()
{
    enum { COUNT = 400000 };
    std::vector<int> sums(2);
    on_device(sums, [](int *s) { return indirect_launch(nullptr, kgen_upto(COUNT), s); });
    CHECK(sums[0] == COUNT && sums[1] == COUNT);
}

static void test_waiting()
{
    std::vector<int> flags(4);
    on_device(flags, [](int *f) { return take_turns_launch(nullptr, kgen_blocks(1, 1, 1), f); });
    CHECK(flags[0] == 1 && flags[1] == 1 && flags[2] == 2 && flags[3] == 1);
}

template <class T> static void test_functions(bool is_shared)
{
    const int blocks = is_shared ? 1 : 8, count = 128 * blocks;
    std::vector<T> cells(9), olds(count);
    cells[7] = T(-1);
    on_device(cells, [&](T *c) {
        on_device(olds, [&](T *o) {
            return atomics_launch(nullptr, kgen_blocks(blocks, 1, 1), is_shared, c, o);
        });
        return KGEN_OK;
    });
    T least = 0, greatest = 0;
    std::sort(olds.begin(), olds.end());
    for (int i = 0; i < count; i++) {
        CHECK_EQUAL(olds[i], i);
        least = std::min(least, T(i % 2 ? i : -i));
        greatest = std::max(greatest, T(i % 2 ? i : -i));
    }
    CHECK_EQUAL(cells[0], count);
    CHECK(cells[1] == least && cells[2] == greatest);
    CHECK_EQUAL(cells[3] + cells[4], count * (count - 1) / 2);
    CHECK_EQUAL(cells[5], (2 + is_shared) * count);
    if constexpr (std::is_integral_v<T>) {
        const T low_bits = T(std::make_unsigned_t<T>(-1) / 2);
        T parity = 0;
        for (int i = 0; i < count; i++)
            parity ^= T(i % 2 ? i : -i);
        CHECK(cells[6] == low_bits && cells[7] == T(~low_bits) && cells[8] == parity);
    } else {
        CHECK(isnan(cells[6]) && isnan(cells[7]));
    }
}

template <class... Types> static void test_functions_of()
{
    (test_functions<Types>(false), ...);
    (test_functions<Types>(true), ...);
}

int main()
{
    test_updates();
    test_captures();
    test_simd();
    test_indirect_calls();
    test_waiting();
    test_functions_of<int, unsigned, long, unsigned long, long long, unsigned long long, float,
                      double>();
    return check_finish();
}

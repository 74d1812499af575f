/* Runs the kernels of narrow_clamps.cu on values below, at and above their bound. */
#include "check.h"
#include "narrow_clamps.kgen.h"

enum { COUNT = 300 };

static uint16_t *x;
static int *table;
static int *y;
static int results[2 * COUNT];

static void fetch(kgen_status launched)
{
    CHECK_OK(launched);
    REQUIRE_OK(kgen_copy(NULL, results, y, sizeof results));
}

static void check_clamped(kgen_status launched)
{
    fetch(launched);
    for (int i = 0; i < COUNT; i++)
        CHECK_EQUAL(results[i], i < 2 ? i : 100);
}

static void check_level(kgen_status launched, int level)
{
    fetch(launched);
    for (int i = 0; i < 2 * COUNT; i++)
        CHECK_EQUAL(results[i], level < 2 ? level : 100);
}

int main(void)
{
    const int entries[] = {0, 1, 100, 0, 0, 0};
    uint16_t values[COUNT];
    for (int i = 0; i < COUNT; i++)
        values[i] = (uint16_t)i;
    REQUIRE_OK(kgen_malloc((void **)&x, sizeof values));
    REQUIRE_OK(kgen_malloc((void **)&table, sizeof entries));
    REQUIRE_OK(kgen_malloc((void **)&y, sizeof results));
    REQUIRE_OK(kgen_copy(NULL, x, values, sizeof values));
    REQUIRE_OK(kgen_copy(NULL, table, entries, sizeof entries));

    const kgen_range all = kgen_upto(COUNT);
    check_clamped(switched_launch(NULL, all, x, table, y));
    check_clamped(switched_in_helper_launch(NULL, all, x, table, y));
    check_clamped(chained_launch(NULL, all, x, table, y));
    check_clamped(masked_launch(NULL, all, x, table, y));
    check_clamped(switched_in_header_launch(NULL, all, x, table, y));
    check_clamped(chained_in_header_launch(NULL, all, x, table, y));
    check_clamped(switched_in_macro_launch(NULL, all, x, table, y));
    check_clamped(masked_in_macro_launch(NULL, all, x, table, y));
    check_clamped(operands_in_arguments_launch(NULL, all, x, table, y));
    check_clamped(test_in_argument_launch(NULL, all, x, table, y));
    check_clamped(clamped_by_macro_launch(NULL, all, x, table, y));
    check_clamped(across_branches_launch(NULL, all, x, table, y));
    check_clamped(in_team_launch(NULL, kgen_blocks(1, 1, 1), x, table, y));
    for (uint16_t level = 0; level < 5; level++) {
        check_level(counted_launch(NULL, all, level, table, y), level);
        check_level(counted_in_macro_launch(NULL, all, level, table, y), level);
        check_level(broken_off_launch(NULL, all, level, table, y), level);
    }
    fetch(spellings_launch(NULL, all, 3, x, y));
    const int *result = results;
    for (int i = 0; i < COUNT; i++, result += 2) {
        CHECK_EQUAL(result[0], 3 + 10 * ((i & 6) == 6) + 100 * (i == 2) + 1000 * (i % 4 == 3) +
                                   10000 * (i == 5) + 100000 * (i % 3 == 2));
        CHECK_EQUAL(result[1], i == 7 ? 1 : i);
    }

    CHECK_OK(kgen_free(x));
    CHECK_OK(kgen_free(table));
    CHECK_OK(kgen_free(y));
    return check_finish();
}

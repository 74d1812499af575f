/* A launch gives the serial result, or is refused and runs nothing. */
#include "check.h"
#include "thread_uses.kgen.h"

enum { MANY = 70000 }; /* more blocks than a grid has along y, or than a reduction usually takes */

static int element(const int *x, int at)
{
    int value = -1;
    CHECK_OK(kgen_copy(NULL, &value, x + at, sizeof value));
    return value;
}

int main(void)
{
    void *x = NULL;
    REQUIRE_OK(kgen_malloc(&x, MANY * sizeof(int)));
    REQUIRE_OK(kgen_memset(NULL, x, 0, MANY * sizeof(int)));
    CHECK_STATUS(unguarded_launch(NULL, kgen_upto(40), x), KGEN_ERROR_SHAPE);
    CHECK_CONTAINS(kgen_last_error(), "active()");
    CHECK_OK(unguarded_launch(NULL, kgen_upto(64), x));
    CHECK_OK(guarded_launch(NULL, kgen_upto(40), x));
    CHECK_OK(in_two_steps_launch(NULL, kgen_upto(40), x));
    CHECK_EQUAL(element(x, 39), 32 + 8 + 8);
    CHECK_STATUS(own_value_launch(NULL, kgen_upto(40), x), KGEN_ERROR_SHAPE);
    CHECK_STATUS(under_data_launch(NULL, kgen_upto(40), x), KGEN_ERROR_SHAPE);
    REQUIRE_OK(kgen_memset(NULL, x, 0, MANY * sizeof(int)));
    CHECK_STATUS(inside_launch(NULL, kgen_upto(3), kgen_upto(5), 3, 4, x), KGEN_ERROR_SHAPE);
    CHECK_STATUS(inside_launch(NULL, kgen_upto(3), kgen_upto(5), 2, 5, x), KGEN_ERROR_SHAPE);
    CHECK_OK(inside_launch(NULL, kgen_upto(3), kgen_upto(5), 2, 4, x));
    CHECK_EQUAL(element(x, 8 + 3), 15);

    CHECK_OK(by_block_launch(NULL, kgen_upto(10), kgen_upto(1), x));
    CHECK_EQUAL(element(x, 9), 9);
    /* Only some devices have room for these rows in one grid. */
    const kgen_status status = by_block_launch(NULL, kgen_upto(MANY), kgen_upto(1), x);
    CHECK(status == KGEN_OK || status == KGEN_ERROR_SHAPE);
    CHECK_EQUAL(element(x, MANY - 1), status == KGEN_OK ? MANY - 1 : 0);
    CHECK_OK(by_league_launch(NULL, kgen_upto(MANY), kgen_upto(1), x));
    CHECK_EQUAL(element(x, MANY - 1), MANY - 1);

    int count = 0;
    CHECK_OK(reducing_launch(NULL, kgen_span(1, MANY + 1), x, &count));
    CHECK_EQUAL(count, MANY);
    CHECK_EQUAL(element(x, MANY - 1), MANY);
    CHECK_OK(kgen_free(x));
    return check_finish();
}

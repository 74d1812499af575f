/* Runs the kernels of macros_library.cpp. */
#include "check.h"
#include "macros_library.kgen.h"

#include <kgen/abi.h>

enum { N = 1000 };

static float values[N];
static void *x, *y;

static void check_doubled(kgen_status status)
{
    CHECK_OK(status);
    REQUIRE_OK(kgen_copy(NULL, values, y, sizeof values));
    int wrong = 0;
    for (int i = 0; i < N; i++)
        wrong += values[i] != (float)(2 * i);
    CHECK_EQUAL(wrong, 0);
    REQUIRE_OK(kgen_copy(NULL, y, x, sizeof values));
}

int main(void)
{
    int calls = 0;
    for (int i = 0; i < N; i++)
        values[i] = (float)i;
    REQUIRE_OK(kgen_malloc(&x, sizeof values));
    REQUIRE_OK(kgen_malloc(&y, sizeof values));
    REQUIRE_OK(kgen_copy(NULL, x, values, sizeof values));
    check_doubled(hints_launch(NULL, kgen_upto(N), x, y));
    check_doubled(unrelated_launch(NULL, kgen_upto(N), x, y));
    check_doubled(typed_launch(NULL, kgen_upto(N), 2, x, y));
    check_doubled(scaled_f32_launch(NULL, kgen_upto(N), x, y, &calls));
    CHECK_EQUAL(calls, N);
    CHECK(hints_kgen_info.array_count > 0);
    CHECK(unrelated_kgen_info.array_count > 0);
    CHECK_OK(kgen_free(x));
    CHECK_OK(kgen_free(y));
    return check_finish();
}

/* A user's program: a time loop that updates arrays in place, checked against serial loops. */
#include "check.h"
#include "work.kgen.h"

enum { STEPS = 45, WIDTH = 50, HEIGHT = 20, COUNT = WIDTH * HEIGHT, ROWS = 40, HALF = 16 };

static int x[COUNT], y[COUNT], got[COUNT];

static void step_serially(int count, bool is_aliased)
{
    for (int i = 0; i < count; i++)
        y[i] += is_aliased ? y[i] : x[i];
    for (int i = 0; i < COUNT; i++)
        y[i] += i / WIDTH + 1;
    for (int i = 0; i < HALF; i++) {
        const int held = y[i];
        y[i] = y[i + HALF] + 1;
        y[i + HALF] = held + 1;
    }
}

int main(void)
{
    uint64_t seed = 1;
    for (int i = 0; i < COUNT; i++)
        x[i] = (int)random_between(&seed, -99, 99);
    void *device_x = NULL;
    void *device_y = NULL;
    REQUIRE_OK(kgen_malloc(&device_x, sizeof x));
    REQUIRE_OK(kgen_malloc(&device_y, sizeof y));
    REQUIRE_OK(kgen_copy(NULL, device_x, x, sizeof x));
    REQUIRE_OK(kgen_memset(NULL, device_y, 0, sizeof y));

    for (int step = 0; step < STEPS; step++) {
        /* The size varies a little, and now and then the arrays overlap. */
        const int count = COUNT - step % 7;
        const bool is_aliased = step % 5 == 0;
        long total = 0;
        CHECK_OK(
            accumulate_launch(NULL, kgen_upto(count), is_aliased ? device_y : device_x, device_y));
        CHECK_OK(stamp_launch(NULL, kgen_upto(HEIGHT), kgen_upto(WIDTH), WIDTH, device_y));
        CHECK_OK(swap_halves_launch(NULL, kgen_blocks(1, 1, 1), device_y));
        CHECK_OK(triangle_launch(NULL, kgen_upto(ROWS), &total));
        CHECK_EQUAL(total, (ROWS - 1) * ROWS * (ROWS + 1) / 6);
        step_serially(count, is_aliased);
    }
    long nothing = 1;
    CHECK_OK(triangle_launch(NULL, kgen_upto(0), &nothing));
    CHECK_EQUAL(nothing, 0);

    REQUIRE_OK(kgen_copy(NULL, got, device_y, sizeof got));
    for (int i = 0; i < COUNT; i++)
        CHECK_EQUAL(got[i], y[i]);
    CHECK_OK(kgen_free(device_x));
    CHECK_OK(kgen_free(device_y));
    return check_finish();
}

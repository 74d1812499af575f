/* Compares `evaluate` and `on_host` with the same file as the C compiler reads it. NOLINTFILE */
#include "check.h"

double on_host(float x);

struct results {
    double y[MOST_RESULTS];
    int lines[MOST_RESULTS], count;
};

int main(void)
{
    const struct inputs in = {1.1f, -2.5f, 0, -1, 0x100000005};
    static struct results expected, actual;
    void *memory = NULL;
    evaluate_in_c(0, in, expected.y, expected.lines, &expected.count);
    REQUIRE_OK(kgen_malloc(&memory, sizeof actual));
    struct results *device = memory;
    CHECK_OK(evaluate_launch(NULL, kgen_upto(1), in, device->y, device->lines, &device->count));
    CHECK_OK(kgen_copy(NULL, &actual, device, sizeof actual));
    CHECK_OK(kgen_sync(NULL));
    CHECK(actual.count == expected.count && actual.count > 0 && actual.count <= MOST_RESULTS);
    for (int n = 0, on_line = 0; n < expected.count; n++) {
        on_line = n && expected.lines[n] == expected.lines[n - 1] ? on_line + 1 : 1;
        CHECK_THAT(fabs(actual.y[n] - expected.y[n]) <= 1e-14 * fabs(expected.y[n]),
                   "line %d, result %d: %.17g, but %.17g in C", expected.lines[n], on_line,
                   actual.y[n], expected.y[n]);
    }
    CHECK(on_host(in.x) == on_host_in_c(in.x));
    CHECK_OK(kgen_free(device));
    return check_finish();
}

/* Runs the kernels of assembly.cu on all but the ends of two arrays, and compares both arrays. */
#include "assembly.kgen.h"
#include "check.h"

enum { COUNT = (1 << 21) + 3, FIRST = 4, END = COUNT - 1 };

typedef struct {
    unsigned x[COUNT + 1], y[COUNT + 1];
} Arrays;

static Arrays before, after;

static unsigned field_of(unsigned x)
{
    return x >> 4 & 0xff;
}

/* Each expression gives element i of its array. */
#define CHECK_KERNEL(name, new_y, new_x)                                                           \
    do {                                                                                           \
        REQUIRE_OK(kgen_copy(NULL, device, &before, sizeof before));                               \
        CHECK_OK(name##_launch(NULL, kgen_span(FIRST, END), device->y, device->x));                \
        REQUIRE_OK(kgen_copy(NULL, &after, device, sizeof after));                                 \
        long wrong = 0;                                                                            \
        for (unsigned i = 0; i <= COUNT; i++)                                                      \
            wrong += i >= FIRST && i < END ? after.y[i] != (new_y) || after.x[i] != (new_x)        \
                                           : after.y[i] != y[i] || after.x[i] != x[i];             \
        CHECK_THAT(wrong == 0, "%s has %ld wrong elements", #name, wrong);                         \
    } while (0)

int main(void)
{
    uint64_t seed = 1;
    const unsigned *x = before.x;
    const unsigned *y = before.y;
    unsigned expected_sum = 0;
    unsigned expected_most = 0;
    for (int i = 0; i <= COUNT; i++) {
        before.x[i] = (unsigned)random_bits(&seed);
        before.y[i] = (unsigned)random_bits(&seed);
        expected_sum += i >= FIRST && i < END ? field_of(x[i]) : 0;
        if (i >= FIRST && i < END && x[i] > expected_most)
            expected_most = x[i];
    }
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, sizeof before));
    Arrays *device = memory;
    CHECK_KERNEL(swapped, x[i], y[i]);
    CHECK_KERNEL(fields, field_of(x[i]), x[i]);
    CHECK_KERNEL(with_index, x[i] + field_of(i), x[i]);
    CHECK_KERNEL(looked_up, x[field_of(x[i])], x[i]);
    CHECK_KERNEL(neighbours, field_of(x[i - 1]) + field_of(x[i + 1]), x[i]);
    CHECK_KERNEL(raised, x[i] > y[i] ? x[i] : y[i], x[i]);
    unsigned sum = 0;
    CHECK_OK(summed_launch(NULL, kgen_span(FIRST, END), device->x, &sum));
    CHECK_EQUAL(sum, expected_sum);
    unsigned most = 0;
    CHECK_OK(greatest_launch(NULL, kgen_span(FIRST, END), device->x, &most));
    CHECK_EQUAL(most, expected_most);
    CHECK_OK(kgen_free(memory));
    return check_finish();
}

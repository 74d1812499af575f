/* Each launch is refused with memory untouched, or it runs. */
#include "check.h"
#include "races.kgen.h"

enum { SIZE = 1 << 16, APART = SIZE / 2, START = 64 };

typedef kgen_status Launcher1(kgen_stream, kgen_range, int, float *, float *);
typedef kgen_status Launcher2(kgen_stream, kgen_range, kgen_range, int, float *, float *);

/* `b` lies `distance` elements after `a`. The message is NULL for a valid launch. */
typedef struct {
    const char *name;
    Launcher1 *line;
    Launcher2 *box;
    kgen_range ranges[2];
    int p, distance;
    const char *message;
} Case;

#define LINE(name, begin, end, ...)                                                                \
    {                                                                                              \
#name, name##_launch, NULL, {{begin, end } }, __VA_ARGS__                                  \
    }
#define BOX(name, rows, columns, ...)                                                              \
    {                                                                                              \
#name, NULL, name##_launch, {{1, 1 + (rows) }, {1, 1 + (columns) } }, __VA_ARGS__          \
    }

static const Case cases[] = {
    LINE(forgotten_reduce, 0, 2, 3, APART, "calls for i = 0 and i = 1 both touch element 3 of 'a'"),
    LINE(forgotten_reduce, 0, 999, 0, APART, "use reduce() or an atomic"),
    LINE(forgotten_reduce, 7, 8, 0, APART, NULL),
    LINE(last_wins, 0, 99, 0, APART, "the other stores it (races.c:"),
    LINE(last_index, 0, 99, 0, APART, "element 0 of 'a'"),
    LINE(into_global, 0, 99, 0, APART, "of 'shared_total'"),
    LINE(prefix, 5, 99, 0, APART, "i = 5 and i = 6 both touch element 6 of 'a'"),
    LINE(shift, 0, 100, 99, APART, "i = 0 and i = 99"),
    LINE(shift, 0, 100, -7, APART, "second array"),
    LINE(shift, 0, 100, 100, APART, NULL),
    LINE(shift, 0, 100, 0, APART, NULL),
    LINE(guarded_prefix, 0, 100, 0, APART, "of 'a'"),
    LINE(guarded_prefix, 0, 100, 97, APART, "i = 98 and i = 99"),
    LINE(guarded_prefix, 0, 100, 98, APART, NULL),
    LINE(both_ways, 0, 100, 0, APART, "of 'a'"),
    LINE(under_data, 0, 100, 0, APART, NULL),
    LINE(one_writer, 0, 100, 50, APART, NULL),
    LINE(smooth, 0, 100, 99, 0, "pass arrays that do not overlap"),
    LINE(smooth, 0, 100, 99, 100, NULL),
    LINE(copy, 0, 100, 0, 0, NULL),
    LINE(copy, 0, 100, 0, 99, "element 99 of 'a', and calls run in any order"),
    LINE(copy, 0, 100, 0, -1, "of 'b'"),
    LINE(copy, 0, 100, 0, 100, NULL),
    /* The verdict on arrays that lay apart must not serve for these. */
    LINE(copy, 0, 100, 0, 99, "of 'a'"),
    LINE(copy, 0, 100, 0, -99, "of 'b'"),
    LINE(copy, 0, 101, 0, 100, "of 'a'"),
    LINE(interleaved, 0, 100, 1, 0, NULL),
    LINE(interleaved, 0, 100, 0, 3, NULL),
    LINE(interleaved, 0, 100, 1, 3, "of 'b'"),
    LINE(halved, 0, 100, 2, APART, "of 'a'"),
    LINE(halved, 0, 100, 1, APART, NULL),
    LINE(wrapped, 0, 1000, 999, APART, "i = 0 and i = 999"),
    LINE(wrapped, 0, 1000, 1000, APART, NULL),
    LINE(masked, 0, 1000, 511, APART, "of 'a'"),
    LINE(masked, 0, 1000, 1023, APART, NULL),
    LINE(reversed, 0, 100, 99, 0, "of 'b'"),
    LINE(reversed, 0, 50, 99, 0, NULL),
    LINE(flag, 0, 100, 5, APART, NULL),
    LINE(same_in_group, 0, 100, 4, APART, NULL),
    LINE(same_at_seam, 0, 100, 1, APART, NULL),
    LINE(differs_at_seam, 0, 100, 1, APART, "of 'a'"),
    LINE(broadcast, 0, 100, 5, 0, NULL),
    LINE(by_mode, 0, 100, 0, APART, NULL),
    LINE(beside_an_atomic, 0, 100, 1, APART, "of 'a'"),
    LINE(beside_an_atomic, 0, 100, 0, APART, NULL),
    LINE(members, 0, 100, 1, APART, NULL),
    LINE(moves, 0, 100, 100, APART, "of 'a'"),
    LINE(moves, 100, 200, 100, APART, NULL),
    LINE(bit_fields, 0, 100, 1, APART, NULL),
    LINE(rows, 0, 100, PITCH, APART, NULL),
    LINE(rows, 0, 100, PITCH + 1, APART, "element 40 of 'a'"),
    LINE(columns, 0, 100, 30, APART, "of 'a'"),
    LINE(columns, 0, 100, 0, APART, NULL),
    LINE(early_loads, 1, 100, 2, APART, NULL),
    LINE(early_loads, 1, 100, 0, APART, "of 'a'"),
    LINE(selects, 0, 100, 1, APART, NULL),
    LINE(selects, 0, 100, 2, APART, "of 'a'"),
    LINE(selects_by_mask, 0, 100, 1, APART, NULL),
    LINE(counts_by_mask, 0, 100, 0, APART, "use reduce()"),
    LINE(running_maximum, 1, 100, 1, APART, "scan"),
    LINE(rectifies, 0, 100, 2, APART, "of 'a'"),
    LINE(same_truth, 0, 100, 100, APART, NULL),
    LINE(same_truth, 0, 100, 50, APART, "of 'a'"),
    LINE(puts_back, 0, 100, 100, APART, NULL),
    LINE(one_struct, 0, 100, 1, APART, NULL),
    LINE(one_struct, 0, 100, 2, APART, "element 1 of 'a'"),
    LINE(set_by_first, 0, 100, 0, APART, "i = 0 and i = 1"),
    LINE(set_by_first, 0, 100, 99, APART, NULL),
    LINE(cleared_first, 0, 100, 0, APART, NULL),
    LINE(cleared_first, 0, 100, 1, APART, "of 'a'"),
    LINE(same_table, 0, 100, 30, APART, NULL),
    LINE(last_sum, 0, 100, 30, APART, "of 'a'"),
    LINE(last_sum, 0, 100, 0, APART, NULL),
    LINE(in_a_window, 0, 1000, 13, APART, "i = 11 and i = 12"),
    LINE(in_a_window, 0, 1000, 12, APART, NULL),
    LINE(clamped, 0, 100, 90, APART, "element 90 of 'a'"),
    LINE(clamped, 0, 100, 99, APART, NULL),
    LINE(optional_input, 0, 100, 1, APART, NULL),
    LINE(optional_input, 0, 100, 1, 0, "of 'b'"),
    LINE(optional, 0, 100, 0, APART, "of 'a'"),
    LINE(beside_a_pointer, 0, 100, 0, APART, "of 'a'"),
    LINE(part_of_record, 0, 100, 2, APART, NULL),
    LINE(part_of_record, 0, 100, 1, APART, "of 'a'"),
    LINE(by_factor, 1, 100, 1, APART, NULL),
    LINE(adds_zero, 0, 100, 1, APART, NULL),
    LINE(blends, 1, 100, 0, APART, NULL),
    LINE(counts_truths, 0, 100, 0, APART, "use reduce()"),
    LINE(sets_a_bit, 0, 100, 4, APART, NULL),
    LINE(sets_own_bit, 0, 100, 7, APART, "of 'a'"),
    LINE(volatile_sum, 0, 100, 0, APART, "use reduce()"),
    BOX(trace, 30, 30, 30, APART, "(j, i) = (1, 1) and (j, i) = (2, 2)"),
    BOX(triangle_sums, 30, 30, 30, APART, "use reduce()"),
    BOX(pitched, 30, 30, 30, APART, NULL),
    BOX(pitched, 30, 30, 29, APART, "(j, i) = (1, 30) and (j, i) = (2, 1)"),
    BOX(row_sums, 30, 30, 30, APART, "use reduce()"),
    BOX(row_sums, 30, 1, 30, APART, NULL),
    BOX(same_in_row, 30, 30, 30, APART, NULL),
    BOX(stencil, 30, 30, PITCH, 0, "of 'b'"),
    BOX(stencil, 1, 30, PITCH, 0, NULL),
    BOX(stencil, 30, 20, PITCH, 20, NULL),
    BOX(red_black, 30, 30, 0, 0, NULL),
    BOX(red_black, 30, 30, 1, 0, NULL),
    BOX(red_black_diagonal, 30, 30, 0, 0, "of 'b'"),
    BOX(red_black_diagonal, 30, 30, 1, 0, "of 'b'"),
    BOX(eliminate, 30, 30, 0, 0, NULL),
    BOX(eliminate, 30, 30, 31, 0, NULL),
    BOX(eliminate, 30, 30, 30, 0, "of 'b'"),
    BOX(transpose, 30, 30, PITCH, 0, "of 'b'"),
    BOX(swap_triangles, 30, 30, PITCH, 0, NULL),
    BOX(symmetric, 30, 30, PITCH, APART, NULL),
};

static float before[SIZE], after[SIZE];

static void try_case(const Case *one, float *memory)
{
    float *a = memory + START;
    float *b = a + one->distance;
    REQUIRE_OK(kgen_copy(NULL, memory, before, sizeof before));
    const kgen_status status = one->line
                                   ? one->line(NULL, one->ranges[0], one->p, a, b)
                                   : one->box(NULL, one->ranges[0], one->ranges[1], one->p, a, b);
    CHECK_THAT(status == (one->message ? KGEN_ERROR_RACE : KGEN_OK), "%s, case %d: status %d: %s",
               one->name, (int)(one - cases), (int)status, status ? kgen_last_error() : "");
    if (status != KGEN_ERROR_RACE || !one->message)
        return;
    CHECK_CONTAINS(kgen_last_error(), one->name);
    CHECK_CONTAINS(kgen_last_error(), one->message);
    REQUIRE_OK(kgen_copy(NULL, after, memory, sizeof after));
    int changed = 0;
    for (int n = 0; n < SIZE; n++)
        changed += before[n] != after[n];
    CHECK_EQUAL(changed, 0);
}

int main(void)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc(&memory, sizeof before));
    for (int n = 0; n < SIZE; n++)
        before[n] = (float)(1 + n % 97);
    /* The second time, valid launches are remembered. */
    for (int round = 0; round < 2; round++)
        for (size_t n = 0; n < sizeof cases / sizeof *cases; n++)
            try_case(&cases[n], memory);

    const kgen_range edge = kgen_upto(8);
    const struct field in = {memory};
    const struct field out = {in.cells + APART};
    CHECK_OK(planes_launch(NULL, edge, edge, edge, in, out));
    CHECK_STATUS(planes_launch(NULL, edge, edge, edge, in, in), KGEN_ERROR_RACE);
    CHECK_CONTAINS(kgen_last_error(), "(k, j, i) = (0, 0, 0) and (k, j, i) = (1, 0, 0)");
    CHECK_CONTAINS(kgen_last_error(), "'out.cells'");
    CHECK_OK(optional_launch(NULL, edge, 0, in.cells, NULL));
    const kgen_range every_int = kgen_span(INT32_MIN, (int64_t)INT32_MAX + 1);
    CHECK_STATUS(forgotten_reduce_launch(NULL, every_int, 0, in.cells, out.cells), KGEN_ERROR_RACE);
    CHECK_OK(kgen_free(memory));
    return check_finish();
}

#include "kernels.kgen.h"

#include "check.h"

extern const int mark;

static void *on_device(const void *bytes, size_t size)
{
    void *copy = NULL;
    REQUIRE_OK(kgen_malloc(&copy, size));
    REQUIRE_OK(kgen_copy(NULL, copy, bytes, size));
    return copy;
}

int main(void)
{
    const grid shape = {3, 2};
    const uint8_t squares[] = {4, 9};
    float cells[] = {1, 2, 4, 0, 0, 1};
    int marks[] = {0, 0};
    void *in = on_device(cells, sizeof cells);
    void *out = on_device(cells, sizeof cells);
    void *bytes = on_device(squares, sizeof squares);
    void *notes = on_device(marks, sizeof marks);

    CHECK_OK(smooth_launch(NULL, kgen_upto(2), kgen_upto(3), shape, EDGE_WRAP, in, out));
    CHECK_OK(kgen_copy(NULL, cells, out, sizeof cells));
    CHECK(cells[0] == 8 && cells[1] == 9 && cells[2] == 11 && cells[3] == 1);

    CHECK_OK(roots_launch(NULL, kgen_upto(2), true, bytes, out, notes));
    CHECK_OK(kgen_copy(NULL, cells, out, sizeof cells));
    CHECK_OK(kgen_copy(NULL, marks, notes, sizeof marks));
    CHECK(cells[1] == -2 && cells[3] == -3 && marks[1] == mark);

    CHECK_EQUAL(column_at(shape, EDGE_CLAMP, 5), 2);
    CHECK_EQUAL(describe(shape, NULL, 0), strlen("3 x 2"));
    kgen_free(in);
    kgen_free(out);
    kgen_free(bytes);
    kgen_free(notes);
    return check_finish();
}

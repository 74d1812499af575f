#include "built_ins.kgen.h"
#include "check.h"

int main(void)
{
    enum { COUNT = 8 };
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc_managed(&memory, COUNT * sizeof(float)));
    float *y = memory;
    for (int n = 0; n < COUNT; n++)
        y[n] = 2.0F * (float)n;
    const kgen_range all = {0, COUNT};
    float sum = 0;
    CHECK_OK(direct_launch(NULL, all, y));
    CHECK_OK(by_template_f_launch(NULL, all, y));
    CHECK_OK(in_template_f_launch(NULL, all, y));
    CHECK_OK(by_auto_launch(NULL, all, y));
    CHECK_OK(whole_f_launch(NULL, kgen_blocks(1, 1, 1), y));
    CHECK_OK(untouched_launch(NULL, all, y));
    CHECK_OK(total_f_launch(NULL, all, y, &sum));
    for (int n = 0; n < COUNT; n++)
        CHECK_EQUAL(y[n], n + 3);
    CHECK_EQUAL(sum, 26);
    CHECK_OK(atomic_total_f_launch(NULL, kgen_upto(1000), y));
    CHECK_OK(kgen_sync(NULL));
    CHECK_EQUAL(*y, 3 + 999 * 250);
    CHECK_OK(kgen_free(y));
    return check_finish();
}

#include "check.h"
#include "header_marks.kgen.h"
#include "header_marks_cxx.kgen.h"

enum { COUNT = 12 };

double on_the_host(int k);

static void *managed(size_t bytes)
{
    void *memory = NULL;
    REQUIRE_OK(kgen_malloc_managed(&memory, bytes));
    return memset(memory, 0, bytes);
}

int main(void)
{
    double *in_c = managed(COUNT * sizeof *in_c);
    float *in_cxx = managed(COUNT * sizeof *in_cxx);
    int *total = managed(sizeof *total);
    CHECK_OK(from_c_launch(NULL, kgen_upto(COUNT), in_c));
    CHECK_OK(from_cxx_launch(NULL, kgen_upto(COUNT), in_cxx, total));
    CHECK_OK(kgen_sync(NULL));
    for (int i = 0; i < COUNT; i++) {
        const int odd = i % 2;
        const int shared = (i % 3 == 1 ? 8 : 2) + 2 + 2 * odd;
        CHECK_EQUAL((int)on_the_host(i), shared);
        CHECK_EQUAL((int)in_c[i], shared + 39 + 3 * odd + 5 * i);
        CHECK_EQUAL((int)in_cxx[i], 38 + 4 * odd + 2 * i + (i > 0));
    }
    CHECK_EQUAL(*total, 2 * COUNT);
    CHECK_OK(kgen_free(in_c));
    CHECK_OK(kgen_free(in_cxx));
    CHECK_OK(kgen_free(total));
    return check_finish();
}

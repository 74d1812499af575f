/* A team keeps its clusters, and a GPU refuses a grid that they do not divide. */
#include "attributes.kgen.h"
#include "check.h"

int main(void)
{
    void *out = NULL;
    int blocks[4] = {0};
    REQUIRE_OK(kgen_malloc(&out, sizeof blocks));
    CHECK_OK(paired_launch(NULL, kgen_blocks(4, 1, 1), out));
    CHECK_OK(kgen_copy(NULL, blocks, out, sizeof blocks));
    CHECK_EQUAL(blocks[3], 2);
    CHECK_STATUS(paired_launch(NULL, kgen_blocks(3, 1, 1), out),
                 strcmp(KGEN_TEST_TARGET, "cuda") == 0 ? KGEN_ERROR_SHAPE : KGEN_OK);
    CHECK_OK(capped_i_launch(NULL, kgen_blocks(1, 1, 1), out));
    CHECK_OK(third_launch(NULL, kgen_blocks(1, 1, 1), out));
    CHECK_OK(by_architecture_launch(NULL, kgen_blocks(1, 1, 1), out));
    CHECK_OK(kgen_free(out));
    return check_finish();
}

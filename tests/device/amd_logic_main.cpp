/* Launches amd_logic.cu. With an argument, it launches the kernel that must trap. */
#include "amd_logic.kgen.h"
#include "judge.h"

#include <initializer_list>

static void check_accesses()
{
    constexpr int n = 100000;
    void *cells = nullptr, *counts = nullptr;
    unsigned short counted[2] = {0, 0};
    REQUIRE_OK(kgen_malloc(&cells, n * sizeof(float[8])));
    REQUIRE_OK(kgen_malloc(&counts, sizeof counted));
    REQUIRE_OK(kgen_memset(nullptr, counts, 0, sizeof counted));
    judge("accesses", {}, [&](Verdict *verdict) {
        return accesses_launch(nullptr, kgen_upto(n), verdict, cells,
                               static_cast<unsigned short *>(counts));
    });
    REQUIRE_OK(kgen_copy(nullptr, counted, counts, sizeof counted));
    CHECK_EQUAL(counted[0], n / 2);
    CHECK_EQUAL(counted[1], n / 2);
    REQUIRE_OK(kgen_free(cells));
    REQUIRE_OK(kgen_free(counts));
}

int main(int argc, char **)
{
    if (argc > 1)
        JUDGE(cut_mask, kgen_blocks(1, 1, 1), 1);
    for (int threads : {64, 45, 1})
        JUDGE(waves, grid_of(60, threads), 1);
    check_accesses();
    return check_finish();
}

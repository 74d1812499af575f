/* Launches spellings.cu. */
#include "judge.h"
#include "spellings.kgen.h"

static void check_library()
{
    constexpr int n = 50000;
    void *cells = nullptr, *total = nullptr;
    REQUIRE_OK(kgen_malloc(&cells, n * sizeof(float[4])));
    REQUIRE_OK(kgen_malloc(&total, sizeof(float)));
    REQUIRE_OK(kgen_memset(nullptr, total, 0, sizeof(float)));
    judge("library", {}, [&](Verdict *verdict) {
        return library_launch(nullptr, kgen_upto(n), verdict, 1, static_cast<float4 *>(cells),
                              static_cast<float *>(total));
    });
    float added = 0;
    REQUIRE_OK(kgen_copy(nullptr, &added, total, sizeof added));
    CHECK_EQUAL(added, n);
    REQUIRE_OK(kgen_free(cells));
    REQUIRE_OK(kgen_free(total));
}

int main()
{
    const kgen_grid grid = kgen_blocks(3, 1, 1);
    JUDGE(warp_functions, grid, 1);
    JUDGE(groups, grid, 1);
    JUDGE(atomics, grid, 1);
    JUDGE(rarer_atomics, grid, 1);
    void *memory = nullptr;
    REQUIRE_OK(kgen_malloc(&memory, 512));
    REQUIRE_OK(kgen_memset(nullptr, memory, 0, 512));
    JUDGE(grid_barrier, grid, static_cast<int *>(memory));
    JUDGE(cache_hints, grid, 1, memory);
    REQUIRE_OK(kgen_free(memory));
    JUDGE(narrow_arithmetic, grid, 1);
    judge("narrow_floats", {}, [](Verdict *verdict) {
        return narrow_floats_launch(nullptr, kgen_upto(0x8000), verdict);
    });
    check_library();
    return check_finish();
}

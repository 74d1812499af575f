/* Runs kernels whose atomics, and whose uses of a symbol, are in headers.
 * NOLINTFILE: both generated headers declare that symbol's functions. */
#include "atomics_helpers_c.kgen.h"
#include "atomics_helpers_cxx.kgen.h"
#include "check.h"

extern "C" void from_host(int *sums);

int weight = 1;

int main()
{
    enum { COUNT = 1000000, SUMS = 4 };
    int sums[SUMS] = {};
    weight = 2;
    from_host(sums);
    Tally<int>{sums}();

    int *copy = nullptr;
    REQUIRE_OK(kgen_malloc(&copy, sizeof sums));
    REQUIRE_OK(kgen_copy(nullptr, copy, sums, sizeof sums));
    weight = 3;
    CHECK_OK(from_c_launch(nullptr, kgen_upto(COUNT), copy));
    CHECK_OK(from_cxx_launch(nullptr, kgen_upto(COUNT), Tally<int>{copy}));
    REQUIRE_OK(kgen_copy(nullptr, sums, copy, sizeof sums));
    CHECK_EQUAL(sums[0], 2 + 3 * COUNT);
    CHECK_EQUAL(sums[1], 2 + 3 * COUNT);
    CHECK_EQUAL(sums[2], 1 + COUNT);
    CHECK_EQUAL(sums[3], 2 + 3 * COUNT);
    REQUIRE_OK(kgen_free(copy));
    return check_finish();
}

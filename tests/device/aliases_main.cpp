/* Launches both builds of aliases.cu. NOLINTFILE: the test makes their headers. */
#include "first.kgen.h"
#include "judge.h"
#include "second.kgen.h"

int tile[64];

int main()
{
    JUDGE(first, kgen_blocks(100, 1, 1), 1);
    JUDGE(second, kgen_blocks(100, 1, 1), 2);
    for (const int element : tile)
        CHECK_EQUAL(element, 0);
    return check_finish();
}

/* Launches hip_spellings.hip. */
#include "hip_spellings.kgen.h"
#include "judge.h"

int main()
{
    JUDGE(hip_functions, kgen_blocks(2, 1, 1), 1);
    return check_finish();
}

/* Reaches the sources by -include. */
#include <kgen.h>

static inline KGEN_FUNCTION int forced(void)
{
    const int taps[] = {TAPS};
    return taps[0] + taps[1] + taps[2];
}

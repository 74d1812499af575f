/* Names of <math.h> that are the user's own, beside calls that need a macro. NOLINTFILE */
#include <kgen.h>

struct methods {
    float (*exp)(float);
};

static inline KGEN_FUNCTION double growth(float x)
{
    return exp(x) + log(x) + abs(x);
}

/* Complex members, and a helper, in a header with no guard macro. NOLINTFILE */
#pragma once

#include <kgen.h>

#include "detail/scalar.h"

typedef struct {
    char tag;
    complex float gain;
    scalar phases[2];
    const scalar *samples;
} Wave;

KGEN_FUNCTION static inline scalar turned(scalar z)
{
    return z * I;
}

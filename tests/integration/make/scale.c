/* A C input with a header of its own. */
#include "factor.h"

#pragma kgen kernel
void scale(int i, int *x)
{
    x[i] *= FACTOR;
}

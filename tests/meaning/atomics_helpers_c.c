/* NOLINTFILE */
#include "atomics_helpers.h"

#pragma kgen kernel
void from_c(int i, int *sums)
{
    deposit(sums, i / (1 << 30));
}

void from_host(int *sums)
{
    deposit(sums, 0);
}

#pragma once /* NOLINTFILE */
#include <kgen.h>

KGEN_FUNCTION inline void add_in_header(float *sum)
{
#pragma omp atomic
    *sum += 1;
#pragma omp flush
}

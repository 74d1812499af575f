/* Atomics in a header that a C kernel, a C++ kernel and the host all use. NOLINTFILE */
#pragma once

#include <kgen.h>

#define CELL(array, index) array[index]
#define SAME(value) value

#pragma kgen symbol
extern int weight;

KGEN_FUNCTION static inline void deposit(int *sums, int cell)
{
#pragma omp atomic
    CELL(sums, cell) += SAME(weight);
}

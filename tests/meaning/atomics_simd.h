/* Each iteration needs the one before, so a compiler that obeyed these directives would go wrong.
 * NOLINTFILE */
#pragma once

#include "atomics.h"

#include <kgen.h>

#define QUOTED(words) _Pragma(#words)
#define ALONG_ROW(k) QUOTED(omp simd safelen(8)) for (int k = 0; k < ROW - 1; k++)

KGEN_FUNCTION static inline void carry_in_header(int *row, int distance)
{
#pragma omp simd
    for (int k = 0; k < ROW - 1; k++)
        row[k + distance] = row[k] + 1;
}

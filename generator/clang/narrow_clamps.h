/* Keeps nvcc's assembler from miscompiling a clamp of narrow integers.
 *
 * ptxas takes `min(a, 2) == 2` for `a <= 2` when the minimum has 16 bits. nvcc's optimiser nearly
 * always simplifies such a test before ptxas sees it. It misses the tests of a switch, of a chain
 * that becomes one, of a masked value, and of an unrolled loop that counts in a byte. So what those
 * test gets the macros of <kgen/wrapper/opaque.h>:
 *
 *     switch (level)       becomes   switch (KGEN_OPAQUE(level))
 *     while (rounds--)     becomes   while (KGEN_OPAQUE(rounds--))
 *     level == 2           becomes   level KGEN_OPAQUE_OPERAND == 2
 *
 * The edit goes where the keyword or the operator is spelt, which may be a header or a #define. It
 * changes no value, so it does no harm to the macro's other uses, unless one of them quotes it. */
#ifndef KGEN_NARROW_CLAMPS_H
#define KGEN_NARROW_CLAMPS_H

#include "clang/functions.h"

/* Call it once the tested values have their widths. */
void protect_narrow_clamps(const FunctionTable *table);

#endif

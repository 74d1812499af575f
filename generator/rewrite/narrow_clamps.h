/* Keeps nvcc's assembler from miscompiling a clamp of narrow integers.
 *
 * ptxas takes `min(a, 2) == 2` for `a <= 2` when the minimum has 16 bits. nvcc's optimiser nearly
 * always simplifies such a test before ptxas sees it. It misses the tests of a switch, of a chain
 * that becomes one, of a masked value, and of an unrolled loop that counts in a byte. So what those
 * test is wrapped in the macros of <kgen/wrapper/opaque.h>:
 *
 *     switch (level)       becomes   switch (KGEN_OPAQUE(level))
 *     while (rounds--)     becomes   while (KGEN_OPAQUE(rounds--)) */
#ifndef KGEN_NARROW_CLAMPS_H
#define KGEN_NARROW_CLAMPS_H

#include "model.h"

void protect_narrow_clamps(Module *module);

#endif

/* Keeps nvcc's assembler from miscompiling a clamp of narrow integers.
 *
 * ptxas takes `min(a, 2) == 2` for `a <= 2` when the minimum has 16 bits. nvcc's optimiser nearly
 * always simplifies such a test before ptxas sees it, but not in a switch, in a chain of tests that
 * becomes one, or after the clamped value was cut to fewer bits. So those values go through
 * kgen_opaque(), which returns them unchanged:
 *
 *     switch (level)             becomes   switch (kgen_opaque((level)))
 *     uint8_t rounds = limit;    becomes   uint8_t rounds = kgen_opaque((limit)); */
#ifndef KGEN_NARROW_CLAMPS_H
#define KGEN_NARROW_CLAMPS_H

#include "model.h"

void protect_narrow_clamps(Module *module);

#endif

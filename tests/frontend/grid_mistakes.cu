// Blocks that wait for each other where no launch can let them.
// clang-format off
#include <cooperative_groups.h>

#pragma kgen kernel // error: waits for the whole grid.*'#pragma kgen team'
void guarded(int i) { cooperative_groups::this_grid().sync(); }

#pragma kgen kernel active(is_real) // error: waits for the whole grid
void clamped(int i, bool is_real) { cooperative_groups::this_grid().sync(); }

#pragma kgen kernel cooperative // error: 'cooperative' is not a clause of '#pragma kgen kernel'
void ranged(int i) {}

#pragma kgen team cluster(4, 4, 2) // error: this cluster has 32 blocks
void huge() {}

#pragma kgen team cluster(0) // error: must be from 1 to 16
void empty() {}

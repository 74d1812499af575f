// Barriers and collectives in CUDA's spellings, behind the range guard. NOLINTFILE
// clang-format off
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cuda_bf16.h>

namespace cg = cooperative_groups;

#pragma kgen kernel // error: block barrier
void block_sync(int i) { cg::sync(cg::this_thread_block()); }
#pragma kgen kernel // error: barrier
void grid_sync(int i) { cg::this_grid().sync(); }
#pragma kgen kernel // warning: warp collective
void tile_sum(int i, int *y) { y[i] = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), i, cg::plus<int>()); }
#pragma kgen kernel // warning: warp collective \(__shfl_xor_sync\)
void shuffle(int i, __nv_bfloat16 *y) { y[i] = __shfl_xor_sync(0xffffffff, y[i], 1); }
#pragma kgen kernel // warning: warp collective \(__match_any_sync\)
void match(int i, int *y) { y[i] = __match_any_sync(0xffffffff, y[i]) != 0; }
#pragma kgen kernel // warning: warp collective \(__reduce_add_sync\)
void warp_sum(int i, int *y) { y[i] = __reduce_add_sync(0xffffffff, i); }
#pragma kgen kernel // warning: warp collective \(__syncwarp\)
void warp_sync(int i) { __syncwarp(); }
#pragma kgen kernel // quiet
void alone(int i, int *x, int *y) { __nanosleep(1); atomicAdd_block(x, 1); __stwt(y + i, 1); }

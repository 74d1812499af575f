// Barriers inside HIP's own headers. NOLINTFILE
// clang-format off
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

#pragma kgen kernel // error: block barrier \(__syncthreads\)
void barrier(int i) { __syncthreads(); }
#pragma kgen kernel // error: block barrier
void built_in(int i) { __builtin_amdgcn_s_barrier(); }
#pragma kgen kernel // error: block barrier
void block_sync(int i) { cooperative_groups::this_thread_block().sync(); }
#pragma kgen kernel // warning: warp collective \(__shfl_down\)
void shuffle(int i, int *y) { y[i] = __shfl_down(i, 1); }
#pragma kgen kernel // quiet
void device_maths(int i, float4 *y) { y[i] = y[i] * sqrtf(i) + make_float4(hipThreadIdx_x, __popc(i), 0, 0); atomicAdd(&y->x, 1); }

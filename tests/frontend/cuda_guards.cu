// Barriers inside the CUDA toolkit's own libraries. NOLINTFILE
// clang-format off
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda_fp16.h>
#include <thrust/complex.h>
#include <thrust/tuple.h>

namespace cg = cooperative_groups;

#pragma kgen kernel block(128) // error: block barrier.*BlockReduce::Sum
void block_reduce(int i, int *y) { __shared__ cub::BlockReduce<int, 128>::TempStorage s; y[i] = cub::BlockReduce<int, 128>(s).Sum(i); }
#pragma kgen kernel block(128) // error: block barrier.*BlockScan::ExclusiveSum
void block_scan(int i, int *y) { __shared__ cub::BlockScan<int, 128>::TempStorage s; cub::BlockScan<int, 128>(s).ExclusiveSum(i, y[i]); }
#pragma kgen kernel // warning: warp collective.*WarpReduce::Sum
void warp_reduce(int i, float *y) { __shared__ cub::WarpReduce<float>::TempStorage s; y[i] = cub::WarpReduce<float>(s).Sum(y[i]); }
#pragma kgen kernel // error: block barrier
void block_sync(int i) { cg::this_thread_block().sync(); }
#pragma kgen kernel // error: block barrier
void free_sync(int i) { cg::sync(cg::this_thread_block()); }
#pragma kgen kernel // error: waits for the whole grid
void grid_sync(int i) { cg::this_grid().sync(); }
#pragma kgen kernel // error: block barrier
void some_groups_sync(int i) { cg::thread_group group = cg::this_thread_block(); group.sync(); }
#pragma kgen kernel // warning: warp collective
void tile_reduce(int i, int *y) { y[i] = cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), i, cg::plus<int>()); }
#pragma kgen kernel // error: block barrier
void split_barrier(int i) { __shared__ cuda::barrier<cuda::thread_scope_block> b; b.arrive_and_wait(); }
#pragma kgen kernel // warning: warp collective
void half_shuffle(int i, __half *y) { y[i] = __shfl_xor_sync(~0u, y[i], 1); }
#pragma kgen kernel // warning: warp collective
void warp_instruction(int i, int *y) { y[i] = __reduce_add_sync(~0u, i); }
#pragma kgen kernel shared(4096) // quiet
void dynamic_shared(int i) { extern __shared__ int slots[]; slots[threadIdx.x] = i; }
#pragma kgen kernel // quiet
void rank_alone(int i, int *y) { y[i] = cg::this_thread_block().thread_rank(); }
#pragma kgen kernel // quiet
void atomic_reference(int i, int *y) { cuda::atomic_ref<int, cuda::thread_scope_device>(*y).fetch_add(i); }
#pragma kgen kernel // quiet
void thrust_values(int i, float *y) { y[i] = thrust::abs(thrust::complex<float>(y[i], 1)) + thrust::get<0>(thrust::make_tuple(1, 2)); }
#pragma kgen kernel // quiet
void texture(int i, cudaTextureObject_t image, float *y) { y[i] = tex1Dfetch<float>(image, i) + tex2D<float>(image, 0, 0); }
#pragma kgen kernel // quiet
void device_maths(int i, float *y) { y[i] = erfinvf(__ldcg(y)) + __fadd_rd(1, 2) + std::sqrt(2.0) + normcdfinvf(0.5f) + __popc(i); }

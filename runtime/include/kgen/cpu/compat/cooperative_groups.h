/* Stands in for CUDA's cooperative groups on the cpu backend: blocks, tiles of up to a warp, and
 * a grid's ranks. All of it comes down to __syncthreads and the warp functions. */
#ifndef KGEN_COMPAT_COOPERATIVE_GROUPS_H
#define KGEN_COMPAT_COOPERATIVE_GROUPS_H

#include <kgen/device.h>

namespace cooperative_groups
{

/* A block, or a tile whose size is known only at run time. */
class thread_group
{
  public:
    __device__ explicit thread_group(unsigned threads) : count(threads) {}

    __device__ unsigned size() const { return count; }
    __device__ unsigned num_threads() const { return count; }
    __device__ unsigned thread_rank() const
    {
        return unsigned(kgen::device::thread_in_block()) % count;
    }
    __device__ void sync(KGEN_SITE) const
    {
        if (count > KGEN_WARP_SIZE || int(count) == kgen::device::threads_in_block())
            __syncthreads(site);
        else
            __syncwarp(kgen::device::segment_lanes(int(count)), site);
    }

  private:
    unsigned count;
};

class thread_block : public thread_group
{
  public:
    __device__ thread_block() : thread_group(size()) {}

    static __device__ unsigned size() { return unsigned(kgen::device::threads_in_block()); }
    static __device__ unsigned num_threads() { return size(); }
    static __device__ unsigned thread_rank() { return unsigned(kgen::device::thread_in_block()); }
    static __device__ dim3 group_index() { return blockIdx; }
    static __device__ dim3 thread_index() { return threadIdx; }
    static __device__ dim3 dim_threads() { return blockDim; }
    static __device__ dim3 group_dim() { return blockDim; }
    static __device__ void sync(KGEN_SITE) { __syncthreads(site); }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group
{
    static_assert(Size > 0 && Size <= KGEN_WARP_SIZE && (Size & (Size - 1)) == 0,
                  "on the cpu backend a tile is a power of two of up to a warp");
    using Lanes = kgen::device::Lanes;

  public:
    __device__ thread_block_tile(unsigned rank_in_parent, unsigned parent_size)
        : thread_group(Size), tile(rank_in_parent / Size), tiles((parent_size + Size - 1) / Size)
    {
    }
    template <class Other>
    __device__ thread_block_tile(const thread_block_tile<Size, Other> &other)
        : thread_group(Size), tile(other.meta_group_rank()), tiles(other.meta_group_size())
    {
    }

    static __device__ constexpr unsigned size() { return Size; }
    static __device__ constexpr unsigned num_threads() { return Size; }
    static __device__ unsigned thread_rank() { return thread_block::thread_rank() % Size; }
    __device__ unsigned meta_group_rank() const { return tile; }
    __device__ unsigned meta_group_size() const { return tiles; }
    static __device__ void sync(KGEN_SITE) { __syncwarp(lanes(), site); }

    template <class T> __device__ T shfl(KGEN_MAYBE_UNSET T value, int rank) const
    {
        return kgen_shfl(value, rank, Size);
    }
    template <class T> __device__ T shfl_up(KGEN_MAYBE_UNSET T value, unsigned delta) const
    {
        return kgen_shfl_up(value, int(delta), Size);
    }
    template <class T> __device__ T shfl_down(KGEN_MAYBE_UNSET T value, unsigned delta) const
    {
        return kgen_shfl_down(value, int(delta), Size);
    }
    template <class T> __device__ T shfl_xor(KGEN_MAYBE_UNSET T value, unsigned bits) const
    {
        return kgen_shfl_xor(value, int(bits), Size);
    }

    __device__ int any(int predicate) const { return __any_sync(lanes(), predicate); }
    __device__ int all(int predicate) const { return __all_sync(lanes(), predicate); }
    __device__ Lanes ballot(int predicate) const
    {
        return to_ranks(__ballot_sync(lanes(), predicate));
    }
    template <class T> __device__ Lanes match_any(T value) const
    {
        return to_ranks(__match_any_sync(lanes(), value));
    }
    template <class T> __device__ Lanes match_all(T value, int &same) const
    {
        return to_ranks(__match_all_sync(lanes(), value, &same));
    }

  private:
    static __device__ Lanes lanes() { return kgen::device::segment_lanes(Size); }
    static __device__ Lanes to_ranks(Lanes found)
    {
        return found >> (kgen::device::lane_in_warp() & -int(Size));
    }

    unsigned tile, tiles;
};

/* It has no sync(): blocks do not all run at once. */
class grid_group
{
    using Count = unsigned long long;

  public:
    static __device__ dim3 dim_blocks() { return gridDim; }
    static __device__ dim3 block_index() { return blockIdx; }
    static __device__ Count num_blocks() { return Count(gridDim.x) * gridDim.y * gridDim.z; }
    static __device__ Count block_rank()
    {
        return blockIdx.x + gridDim.x * (blockIdx.y + Count(gridDim.y) * blockIdx.z);
    }
    static __device__ Count size() { return num_blocks() * thread_block::size(); }
    static __device__ Count num_threads() { return size(); }
    static __device__ Count thread_rank()
    {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
};

__device__ inline thread_block this_thread_block()
{
    return {};
}

__device__ inline grid_group this_grid()
{
    return {};
}

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent &parent)
{
    return {parent.thread_rank(), parent.size()};
}

__device__ inline thread_group tiled_partition(const thread_group &, unsigned size)
{
    return thread_group(size);
}

template <class Group> __device__ void sync(const Group &group, KGEN_SITE)
{
    group.sync(site);
}

} // namespace cooperative_groups

#endif

/* Cooperative groups for the cpu backend and for AMD: blocks, tiles of up to a warp, and the grid.
 * All but the grid's barrier comes down to __syncthreads and the warp functions. */
#ifndef KGEN_DEVICE_GROUPS_H
#define KGEN_DEVICE_GROUPS_H

#include <kgen/hide_macros.h>

#include <kgen/device.h>

/* The emulator's barriers take their caller's place in the source. */
#if defined(KGEN_ON_HOST)
#define KGEN_CALLER KGEN_SITE
#define KGEN_NAMED_CALLER kgen_site site
#define KGEN_PASS_CALLER site
#define KGEN_AND_CALLER , site
#else
#define KGEN_CALLER
#define KGEN_NAMED_CALLER
#define KGEN_PASS_CALLER
#define KGEN_AND_CALLER
#endif

namespace cooperative_groups
{

/* Any group: a block, the grid, or a tile whose size is known only at run time. */
class thread_group
{
  public:
    __device__ explicit thread_group(unsigned threads, bool is_whole_grid = false)
        : count(threads), is_grid(is_whole_grid)
    {
    }

    __device__ unsigned size() const { return count; }
    __device__ unsigned num_threads() const { return count; }
    __device__ inline unsigned thread_rank() const;
    __device__ inline void sync(KGEN_CALLER) const;

  private:
    unsigned count;
    bool is_grid;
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
    static __device__ void sync(KGEN_CALLER) { __syncthreads(KGEN_PASS_CALLER); }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group
{
    static_assert(Size > 0 && Size <= KGEN_WARP_SIZE && (Size & (Size - 1)) == 0,
                  "on this backend, the size of a thread_block_tile must be a power of two, and at "
                  "most KGEN_WARP_SIZE");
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
    static __device__ void sync(KGEN_CALLER) { __syncwarp(lanes() KGEN_AND_CALLER); }

    template <class T> __device__ auto shfl(KGEN_MAYBE_UNSET T value, int rank) const
    {
        return kgen_shfl(value, rank, Size);
    }
    template <class T> __device__ auto shfl_up(KGEN_MAYBE_UNSET T value, unsigned delta) const
    {
        return kgen_shfl_up(value, int(delta), Size);
    }
    template <class T> __device__ auto shfl_down(KGEN_MAYBE_UNSET T value, unsigned delta) const
    {
        return kgen_shfl_down(value, int(delta), Size);
    }
    template <class T> __device__ auto shfl_xor(KGEN_MAYBE_UNSET T value, unsigned bits) const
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
    static __device__ uint64_t lanes() { return kgen::device::segment_lanes(Size); }
    static __device__ Lanes to_ranks(uint64_t found)
    {
        return Lanes(found >> (kgen::device::lane_in_warp() & -int(Size)));
    }

    unsigned tile, tiles;
};

/* kgen launches a team cooperatively if it calls sync(). */
class grid_group : public thread_group
{
    using Count = unsigned long long;

  public:
    __device__ grid_group() : thread_group(unsigned(size()), true) {}

    static __device__ bool is_valid()
    {
#if defined(KGEN_ON_HOST)
        return true;
#else
        return __ockl_grid_is_valid();
#endif
    }
    static __device__ void sync(KGEN_CALLER)
    {
#if defined(KGEN_ON_HOST)
        kgen_fiber_grid_barrier(site);
#else
        __ockl_grid_sync();
#endif
    }
    static __device__ dim3 dim_blocks()
    {
        return gridDim;
    }
    static __device__ dim3 block_index()
    {
        return blockIdx;
    }
    static __device__ Count num_blocks()
    {
        return Count(gridDim.x) * gridDim.y * gridDim.z;
    }
    static __device__ Count block_rank()
    {
        return blockIdx.x + gridDim.x * (blockIdx.y + Count(gridDim.y) * blockIdx.z);
    }
    static __device__ Count size()
    {
        return num_blocks() * thread_block::size();
    }
    static __device__ Count num_threads()
    {
        return size();
    }
    static __device__ Count thread_rank()
    {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
};

__device__ inline unsigned thread_group::thread_rank() const
{
    return is_grid ? unsigned(grid_group::thread_rank()) : thread_block::thread_rank() % count;
}

__device__ inline void thread_group::sync(KGEN_NAMED_CALLER) const
{
    if (is_grid)
        grid_group::sync(KGEN_PASS_CALLER);
    else if (count > KGEN_WARP_SIZE || count == thread_block::size())
        __syncthreads(KGEN_PASS_CALLER);
    else
        __syncwarp(uint64_t(kgen::device::segment_lanes(int(count))) KGEN_AND_CALLER);
}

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

template <class Group> __device__ void sync(const Group &group KGEN_AND_SITE)
{
    group.sync(KGEN_PASS_CALLER);
}

} // namespace cooperative_groups

#undef KGEN_CALLER
#undef KGEN_NAMED_CALLER
#undef KGEN_PASS_CALLER
#undef KGEN_AND_CALLER

#include <kgen/restore_macros.h>

#endif

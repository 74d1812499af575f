/* Teams whose blocks wait for each other. */
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

/* Each round, every thread takes the value of one in the next block, and adds 1. */
#pragma kgen team max_threads(128)
__global__ void rotate(int rounds, int *values)
{
    const cg::grid_group grid = cg::this_grid();
    const int own = int(grid.thread_rank());
    const int other = (own + int(blockDim.x)) % int(grid.size());
    for (int round = 0; round < rounds; round++) {
        const int taken = values[other];
        grid.sync();
        values[own] = taken + 1;
        cg::sync(grid);
    }
}

/* Its barrier is made by hand, so only the clause tells. */
#pragma kgen team block(32) cooperative
void count_blocks(unsigned *arrived, int *seen)
{
    if (threadIdx.x != 0)
        return;
    atomicAdd(arrived, 1U);
    while (atomicAdd(arrived, 0U) < gridDim.x)
        continue;
    seen[blockIdx.x] = int(atomicAdd(arrived, 0U));
}

/* It only numbers its threads by the grid, so any number of blocks will do. */
#pragma kgen team block(32)
void number(int *values)
{
    const cg::grid_group grid = cg::this_grid();
    const cg::thread_group block = cg::this_thread_block();
    block.sync();
    if (grid.thread_rank() == grid.size() - 1)
        *values = int(grid.size());
}

/* The rest would hang a GPU. */

#pragma kgen team block(32)
void leave_early(int leaver)
{
    if (int(blockIdx.x) != leaver)
        cg::this_grid().sync();
}

#pragma kgen team block(1)
void poll_for_waiter(unsigned *flag)
{
    if (blockIdx.x == 0)
        while (!atomicAdd(flag, 0U))
            continue;
    cg::this_grid().sync();
    atomicAdd(flag, 1U);
}

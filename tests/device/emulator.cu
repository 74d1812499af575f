/* Kernels that only the emulator can judge: ones that would hang a GPU or spoil its memory, and
 * ones that test its stacks and its scheduler. */
#include <hip/hip_runtime.h>

#include "emulator_cases.h"
#include "verdict.h"

/* Blocks from the third on go wrong in the chosen way. */
#pragma kgen team block(128)
__device__ void diverge(Divergence how)
{
    const unsigned thread = threadIdx.x;
    if (blockIdx.x + gridDim.x * blockIdx.y < 2)
        how = NONE;
    if (how == BARRIER_AND_SHUFFLE && thread >= 16 && thread < 32)
        __shfl_sync(0xffffffff, 1, 0);
    else if (how == TWO_COLLECTIVES && thread == 5)
        __ballot_sync(0xffffffff, 1);
    else if (how == TWO_COLLECTIVES && thread < 64)
        kgen_syncwarp();
    else if (how == TWO_MASKS && thread < 2)
        __syncwarp(thread == 0 ? 0x3 : 0x7);
    else if (how == MASK_WITHOUT_CALLER && thread == 4)
        __syncwarp(0x3);
    else if (how == TWO_KINDS_OF_BARRIER && thread % 2)
        __syncthreads_count(1);
    else
        __syncthreads();
}

#pragma kgen team block(128)
__device__ void leave_barrier(Verdict *verdict, unsigned staying)
{
    if (threadIdx.x >= staying)
        return;
    EXPECT(__syncthreads_count(1) == int(staying));
    EXPECT(__syncthreads_and(1));
    REACHED();
}

#pragma kgen team block(8)
__device__ void leave_warp(Verdict *verdict, int staying)
{
    if (int(threadIdx.x) >= staying)
        return;
    EXPECT(kgen_ballot(true) == (1U << staying) - 1);
    EXPECT(isnan(kgen_shfl(1.0, staying)));
    REACHED();
}

#pragma kgen team block(64)
__device__ void split_barrier(Verdict *verdict, unsigned first)
{
    if (threadIdx.x < first)
        EXPECT(__syncthreads_count(1) == 64);
    else
        EXPECT(__syncthreads_count(2) == 64);
    REACHED();
}

/* HIP's functions take whichever lanes reach them, and lanes rejoin after a branch or a loop. */
#pragma kgen team block(24)
__device__ void unmasked(Verdict *verdict, unsigned few)
{
    const unsigned lane = __lane_id();
    if (lane < few)
        EXPECT(__ballot(1) == (1U << few) - 1);
    else
        EXPECT(__shfl(hipThreadIdx_x, 23) == 23);
    EXPECT(__activemask() == 0xffffff);
    for (unsigned round = 0; round < lane; round++)
        EXPECT(int(__popcll(__ballot(1))) == int(23 - round));
    EXPECT(__all(lane < 24));
    EXPECT(__any(lane == 23));
    EXPECT(__shfl_up(lane, 1) == max(lane, 1U) - 1);
    REACHED();
}

/* Each thread polls for the one after it, which has not started yet. */
#pragma kgen team block(100)
__device__ void take_turns(Verdict *verdict, unsigned last)
{
    __shared__ volatile unsigned turn;
    turn = last;
    __syncthreads();
    while (turn != threadIdx.x)
        __nanosleep(100);
    turn = turn - 1;
    __syncthreads();
    EXPECT(turn == ~0U);
    REACHED();
}

/* Each warp votes until the one after it has finished. */
#pragma kgen team block(256)
__device__ void poll_by_vote(Verdict *verdict, unsigned threads)
{
    __shared__ volatile unsigned left;
    left = threads;
    __syncthreads();
    while (!kgen_any(threadIdx.x + 1 == left))
        EXPECT(kgen_shfl(threadIdx.x, 1) == threadIdx.x / warpSize * warpSize + 1);
    if (threadIdx.x % warpSize == 0)
        left = threadIdx.x;
    __syncthreads();
    EXPECT(left == 0);
    REACHED();
}

#pragma kgen team block(3, 2, 2)
__device__ void visit(int *visits)
{
    const unsigned block = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
    __syncthreads();
    atomicAdd(&visits[block * 12 + threadIdx.x + 3 * (threadIdx.y + 2 * threadIdx.z)], 1);
}

#pragma kgen team max_threads(1024)
__device__ void occupy(bool waits)
{
    if (waits)
        __syncthreads();
}

__device__ int descend(int depth)
{
    volatile int frame[1000];
    frame[depth % 1000] = int(threadIdx.x);
    if (depth > 0)
        frame[depth % 1000] = frame[depth % 1000] + descend(depth - 1);
    else
        __syncthreads();
    return frame[depth % 1000];
}

/* About 4 KB of stack for each level. */
#pragma kgen team block(4)
__device__ void use_stack(Verdict *verdict, int depth)
{
    EXPECT(descend(depth) == (depth + 1) * int(threadIdx.x));
    REACHED();
}

/* Thread 1 writes one element, after a barrier has moved it to a stack of its own. */
#pragma kgen team block(64) shared(10 * sizeof(int))
__device__ void poke(Memory memory, int *global, int at)
{
    extern __shared__ int dynamic[];
    __shared__ int fixed[10];
    int local[10] = {};
    int *volatile array = memory == GLOBAL ? global : memory == LOCAL ? local : dynamic;
    __syncthreads();
    if (threadIdx.x == 1 && memory == STATIC_SHARED)
        fixed[at] = 1;
    else if (threadIdx.x == 1)
        array[at] = fixed[0];
}

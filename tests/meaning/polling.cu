/* Kernels whose threads wait for each other in loops. Each adds one to *count for every thread that
 * gets through. `flags` starts as zeros. */
#include "lockstep_helpers.h"

#pragma kgen team block(96)
__device__ void wait_for_later_threads(int *, int *count)
{
    __shared__ volatile int turn;
    if (threadIdx.x == 0)
        turn = int(blockDim.x) - 1;
    __syncthreads();
    while (turn != int(threadIdx.x)) {
    }
    turn = turn - 1;
    atomicAdd(count, 1);
}

/* Its lanes are in lockstep, yet one must go on while the others of its warp spin. */
#pragma kgen team block(96)
__device__ void pass_along(int *, int *count)
{
    __shared__ volatile int passed[97];
    const unsigned t = threadIdx.x;
    passed[t] = 0;
    passed[96] = 1;
    __syncthreads();
    while (t % 8 == 0 && !passed[t + 8]) {
    }
    passed[t] = passed[t / 8 * 8 + 8];
    atomicAdd(count, 1);
}

#pragma kgen team block(96)
__device__ void wait_in_many_ways(int *flags, int *count)
{
    int *flag = flags + 8 * blockIdx.x;
    const unsigned t = threadIdx.x;
    if (t == 0)
        while (!load_flag(flag + 1))
            ;
    if (t == 1)
        while (!atomicAdd(flag + 2, 0))
            ;
    if (t == 2)
        for (;;)
            if (__ldcg(flag + 3))
                break;
    if (t == 3)
        do
            __threadfence();
        while (!flag[4]);
    if (t == 4)
        while (!__atomic_load_n(flag + 5, __ATOMIC_ACQUIRE))
            ;
    if (t == 5) {
    again:
        if (!*static_cast<volatile int *>(flag + 6))
            goto again;
    }
    if (t < 6 || t == 95)
        atomicExch(flag + (t < 6 ? t : 6), 1);
    atomicAdd(count, 1);
}

/* The holder of the lock waits too, so the others find it taken. */
#pragma kgen team block(96)
__device__ void take_lock(int *flags, int *count)
{
    lock(flags);
    const int before = *static_cast<volatile int *>(count);
    __nanosleep(10);
    *static_cast<volatile int *>(count) = before + 1;
    __threadfence();
    atomicExch(flags, 0);
}

#pragma kgen team block(96)
__device__ void count_tries(int *flags, int *count)
{
    int tries = 1;
    while (atomicExch(flags, 1))
        tries++;
    *count += tries > 0;
    __threadfence();
    atomicExch(flags, 0);
}

/* Warp 2 fills a buffer, and warp 0 empties it. Lane 0 speaks for each. */
#pragma kgen team block(96)
__device__ void produce_and_consume(int *, int *count)
{
    __shared__ volatile int buffer[32], is_full;
    const int warp = int(threadIdx.x) / 32, lane = int(threadIdx.x) % 32;
    bool is_right = true;
    is_full = 0;
    __syncthreads();
    for (int round = 0; round < 10 && warp != 1; round++) {
        while (is_full == warp / 2) {
        }
        if (warp)
            buffer[lane] = round + lane;
        else
            is_right &= buffer[31 - lane] == round + 31 - lane;
        __threadfence_block();
        if (lane == 0)
            is_full = warp / 2;
    }
    atomicAdd(count, is_right);
}

#pragma kgen team block(96)
__device__ void wait_for_all_blocks(int *flags, int *count)
{
    __shared__ unsigned own;
    own = blockIdx.x;
    for (unsigned round = 1; round <= 3; round++) {
        __syncthreads();
        if (threadIdx.x == 0) {
            atomicAdd(flags, 1);
            while (*static_cast<volatile int *>(flags) < int(round * gridDim.x)) {
            }
        }
        __syncthreads();
    }
    atomicAdd(count, own == blockIdx.x);
}

/* The count of rounds makes every round differ. */
#pragma kgen team block(96)
__device__ void wait_for_next_block(volatile int *flags, int *count)
{
    unsigned long long rounds = 1;
    while (blockIdx.x + 1 < gridDim.x && !__syncthreads_or(flags[blockIdx.x + 1]))
        rounds++;
    flags[blockIdx.x] = 1;
    atomicAdd(count, rounds > 0);
}

#pragma kgen kernel
void wait_for_next_index(int i, int n, volatile int *flags, int *count)
{
    while (i + 1 < n && !flags[i + 1]) {
    }
    flags[i] = 1;
    atomicAdd(count, 1);
}

#pragma kgen team block(64)
__device__ void wait_for_ever(volatile int *flags)
{
    while (threadIdx.x == 3 && !*flags) {
    }
    __syncthreads();
}

/* The second block can never finish, and the first waits for it. */
#pragma kgen team block(64)
__device__ void wait_for_failed_block(volatile int *flags)
{
    while (blockIdx.x == 0 && !*flags) {
    }
    if (threadIdx.x == 0)
        __syncwarp();
    __syncthreads();
    *flags = 1;
}

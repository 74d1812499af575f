/* Volatile code that kgen cannot edit, because it is in a header, and need not. */
#ifndef KGEN_TESTS_LOCKSTEP_HELPERS_H
#define KGEN_TESTS_LOCKSTEP_HELPERS_H

__device__ inline void add_with_syncwarp(volatile int *s, int t)
{
    for (int distance = 32; distance > 0; distance /= 2) {
        if (t < distance)
            s[t] += s[t + distance];
        __syncwarp();
    }
}

__device__ inline void add_once(volatile int *s, int t, int distance)
{
    s[t] += s[t + distance];
}

__device__ inline int load_flag(const volatile int *flag)
{
    return *flag;
}

__device__ inline void lock(int *mutex)
{
    while (atomicCAS(mutex, 0, 1) != 0) {
    }
}

#endif

/* What a kernel's own text needs to be run by a plain loop, with no part of kgen in it. This is C,
 * and serial.h includes it for the C++ kernels. */
#ifndef SERIAL_C_H
#define SERIAL_C_H

#include <kgen.h>
#include <string.h>

/* A launch that fails an assertion is not valid; trace.cpp catches the trap. */
#undef assert
#define assert(condition) ((condition) ? (void)0 : __builtin_trap())

#define __device__
#define __constant__

static const kgen_dim3 threadIdx = {0, 0, 0};

static inline void __syncthreads(void) {}

static inline int kgen_block_sum(int value)
{
    return value;
}

static inline unsigned kgen_lane_sum(kgen_team team, unsigned value)
{
    return value * team.lanes;
}

static inline int min(int a, int b)
{
    return a < b ? a : b;
}

static inline int max(int a, int b)
{
    return a > b ? a : b;
}

static inline void atomicAdd(unsigned *total, unsigned value)
{
    *total += value;
}

/* In C, `inline` alone defines no function, and the linker would find the generated code's. */
#ifndef __cplusplus
#include <math.h>
#include <stdlib.h>
#define inline static
#endif

#endif

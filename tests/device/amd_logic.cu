/* The code that kgen has only for AMD, against the emulator's own functions of CUDA's names. */
#include <kgen/amd/accesses.h>
#include <kgen/amd/wave.h>

#include "verdict.h"

namespace wave = kgen::wave;

/* Sorts the lanes into a few groups at random, or for seed 0 into one. */
__device__ unsigned group_number(unsigned seed, unsigned lane)
{
    return seed ? ((lane + 1) * (seed * 2654435761U | 1) >> 13) % (1 + seed % 5) : 0;
}

/* Each block has other groups. In every second block, the lanes of one group have returned. */
#pragma kgen team
__global__ void waves(Verdict *verdict, int one)
{
    const unsigned lane = threadIdx.x % warpSize, number = group_number(blockIdx.x / 2, lane);
    const auto group = __match_any_sync(~0U, number);
    if (blockIdx.x % 2 && number == 1)
        return;
    const int value = int(group_number(blockIdx.x + 7, lane) * 1000 * one) - 1500;
    const auto mask = blockIdx.x < 2 ? wave::group_of(0xffffffff) : wave::group_of(group);

    const auto votes = __ballot_sync(group, value < 0), matches = __match_any_sync(group, value);
    const int sum = __reduce_add_sync(group, value + int(lane));
    const int least = __reduce_min_sync(group, value - int(lane));
    const unsigned flips = __reduce_xor_sync(group, 1U << lane % 32);
    __syncwarp();
    EXPECT(wave::ballot(mask, value < 0) == votes);
    EXPECT(wave::match_any(mask, value) == matches);
    EXPECT(wave::match_any(mask, int64_t(value) * (1LL << 32)) == matches);
    EXPECT(wave::match_any(mask, NAN) == group);
    int same = -1;
    EXPECT(wave::match_all(mask, value, &same) == (matches == group ? group : 0));
    EXPECT(same == (matches == group));
    EXPECT(wave::reduce(mask, value + int(lane), [](int a, int b) { return a + b; }) == sum);
    EXPECT(wave::reduce(mask, value - int(lane), [](int a, int b) { return min(a, b); }) == least);
    EXPECT(
        wave::reduce(mask, 1U << lane % 32, [](unsigned a, unsigned b) { return a ^ b; }) == flips);
    REACHED();
}

/* On a wave of 64, `unsigned` drops the upper lanes. */
#pragma kgen team block(64)
__global__ void cut_mask(Verdict *verdict, int one)
{
    const auto others = __ballot_sync(~0U, int(threadIdx.x) != one);
    if (int(threadIdx.x) != one)
        EXPECT(wave::group_of(unsigned(others)) == others);
    REACHED();
}

struct Cell {
    char3 bytes;
    float4 reals;
};

#pragma kgen kernel
__device__ void accesses(int i, Verdict *verdict, void *memory, unsigned short *counts)
{
    Cell *cell = static_cast<Cell *>(memory) + i;
    kgen::coherent::store(&cell->reals, make_float4(1, 2, 3, float(i)));
    kgen::coherent::store(&cell->bytes, make_char3(4, 5, 6));
    EXPECT(cell->reals.w == float(i) && cell->bytes.z == 6);
    EXPECT(kgen::coherent::load(&cell->reals).w == float(i));
    EXPECT(kgen::coherent::load(&cell->bytes).y == 5);
    EXPECT(kgen::coherent::update(&counts[i % 2], [](unsigned short old) { return old + 1; }) <
           50000);
    REACHED();
}

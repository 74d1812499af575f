// A barrier two calls deep, made safe by active(): each index reads its neighbour in the block.
#include "buffer.hpp"
#include "partial_block.kgen.h"

constexpr int threads = 256;

static void wait_for_block()
{
    __syncthreads();
}

static int from_previous_thread(int value)
{
    __shared__ int values[threads];
    values[threadIdx.x] = value;
    wait_for_block();
    return values[(threadIdx.x + threads - 1) % threads];
}

#pragma kgen kernel block(threads) active(is_real)
void rotate(int i, bool is_real, int *out)
{
    const int previous = from_previous_thread(is_real ? i : -1);
    if (is_real)
        out[i] = previous;
}

int main()
{
    const Buffer<int> out(threads + 2);
    CHECK_OK(rotate_launch(nullptr, kgen_upto(threads + 1), out));
    const std::vector<int> result = out.read();
    for (int i = 0; i < threads; i++)
        CHECK_EQUAL(result[i], (i + threads - 1) % threads);
    CHECK_EQUAL(result[threads], -1);
    CHECK_EQUAL(result[threads + 1], 0);
    return check_finish();
}

/* An ordinary CUDA kernel, with only a pragma added. It transposes a tile in shared memory, so
 * that both its reads and its writes run along rows. */
#include "transpose.h"

#pragma kgen team block(TRANSPOSE_TILE, TRANSPOSE_ROWS)
__global__ void transpose(unsigned rows, unsigned columns, const float *in, float *out)
{
    /* The spare column puts each element of a column in another bank. */
    __shared__ float tile[TRANSPOSE_TILE][TRANSPOSE_TILE + 1];
    const unsigned top = blockIdx.y * TRANSPOSE_TILE, left = blockIdx.x * TRANSPOSE_TILE;
    const unsigned x = threadIdx.x;

    for (unsigned step = 0; step < TRANSPOSE_TILE; step += TRANSPOSE_ROWS) {
        const unsigned y = threadIdx.y + step;
        if (top + y < rows && left + x < columns)
            tile[y][x] = in[size_t(top + y) * columns + left + x];
    }
    __syncthreads();
    for (unsigned step = 0; step < TRANSPOSE_TILE; step += TRANSPOSE_ROWS) {
        const unsigned y = threadIdx.y + step;
        if (left + y < columns && top + x < rows)
            out[size_t(left + y) * rows + top + x] = tile[x][y];
    }
}

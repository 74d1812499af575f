/* Blocks of a cluster read each other's shared memory. NOLINTFILE */
#include "check.h"
#include "clusters.kgen.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

/* The sum of the numbers of the blocks in the caller's cluster. */
static int sum_of_cluster()
{
    __shared__ int own;
    const cg::cluster_group cluster = cg::this_cluster();
    own = int(blockIdx.x + gridDim.x * blockIdx.y);
    cluster.sync();
    int sum = 0;
    for (unsigned rank = 0; rank < cluster.num_blocks(); rank++)
        sum += *cluster.map_shared_rank(&own, rank);
    cluster.sync();
    return sum;
}

/* clang-format off */
#pragma kgen team block(1) cluster(X, Y) instance(pairs: 2, 1) instance(squares: 2, 2) instance(largest: 16, 1)
/* clang-format on */
template <int X, int Y> __global__ void sum_up(int *sums)
{
    sums[blockIdx.x + gridDim.x * blockIdx.y] = sum_of_cluster();
}

#pragma kgen team block(1)
__global__ void __cluster_dims__(4, 1, 1) fours(int *sums)
{
    sums[blockIdx.x + gridDim.x * blockIdx.y] = sum_of_cluster();
}

/* Each block gets the sum of the next row's cluster. */
#pragma kgen team block(1) cluster(2)
__global__ void crossed(int *sums)
{
    const unsigned at = blockIdx.x + gridDim.x * blockIdx.y;
    sums[at] = sum_of_cluster();
    cg::this_grid().sync();
    const int other = sums[(at + gridDim.x) % (gridDim.x * gridDim.y)];
    cg::this_grid().sync();
    sums[at] = other;
}

enum { WIDTH = 16, HEIGHT = 2 };

static void check_sums(const int *sums, int width, int height, int rows_ahead)
{
    CHECK_OK(kgen_sync(nullptr));
    for (int at = 0; at < WIDTH * HEIGHT; at++) {
        const int x = at % WIDTH / width * width;
        const int y = (at / WIDTH + rows_ahead) % HEIGHT / height * height;
        int expected = 0;
        for (int n = 0; n < width * height; n++)
            expected += x + n % width + WIDTH * (y + n / width);
        CHECK_EQUAL(sums[at], expected);
    }
}

int main()
{
    void *memory = nullptr;
    REQUIRE_OK(kgen_malloc_managed(&memory, sizeof(int[HEIGHT][WIDTH])));
    int *sums = static_cast<int *>(memory);
    const kgen_grid grid = kgen_blocks(WIDTH, HEIGHT, 1);
    CHECK_OK(pairs_launch(nullptr, grid, sums));
    check_sums(sums, 2, 1, 0);
    CHECK_OK(squares_launch(nullptr, grid, sums));
    check_sums(sums, 2, 2, 0);
    CHECK_OK(largest_launch(nullptr, grid, sums));
    check_sums(sums, 16, 1, 0);
    CHECK_OK(fours_launch(nullptr, grid, sums));
    check_sums(sums, 4, 1, 0);
    CHECK_OK(crossed_launch(nullptr, grid, sums));
    check_sums(sums, 2, 1, 1);
    CHECK_STATUS(squares_launch(nullptr, kgen_blocks(4, 3, 1), sums), KGEN_ERROR_SHAPE);
    CHECK_CONTAINS(kgen_last_error(), "4 x 3 x 1 blocks is not a multiple of cluster(2, 2, 1)");
    CHECK_OK(kgen_free(sums));
    return check_finish();
}

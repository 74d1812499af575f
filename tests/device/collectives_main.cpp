/* Launches collectives.cu in blocks of every size and of several shapes. */
#include "collectives.kgen.h"
#include "judge.h"

#include <initializer_list>

static int warp_size;

static void check_shape(int x, int y = 1, int z = 1)
{
    const kgen_grid one = grid_of(1, x, y, z), three = grid_of(3, x, y, z);
    JUDGE(totals, three, x);
    JUDGE(shuffles, one, 1 + x % 7);
    JUDGE(votes, one, warp_size);
}

int main()
{
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    warp_size = device.warp_size;
    if (strcmp(device.backend, "cpu") == 0) {
        const bool is_wide = strstr(KGEN_TEST_TARGET, "64") || strstr(KGEN_TEST_TARGET, "hip");
        CHECK_EQUAL(warp_size, is_wide ? 64 : 32);
    }

    for (int threads = 1; threads <= 1024; threads++)
        JUDGE(repeats, grid_of(1, threads), 2);
    JUDGE(repeats, grid_of(20, 256), 20);
    for (int threads : {1, 2, 3, 17, 31, 32, 33, 63, 64, 65, 96, 180, 256, 257, 513, 1023, 1024})
        check_shape(threads);
    check_shape(1, 70);
    check_shape(16, 8);
    check_shape(7, 5, 3);
    check_shape(2, 1, 64);
    JUDGE(constants, kgen_blocks(1, 1, 1), device.max_shared_bytes);

    JUDGE(members_1, kgen_blocks(5, 1, 1), 1);
    JUDGE(members_4, kgen_blocks(5, 1, 1), 2);
    JUDGE(members_32, kgen_blocks(5, 1, 1), 3);
    for (int threads : {4, 33, 100, 256})
        JUDGE(any_lanes, grid_of(2, threads), threads);
    judge("triangles", {},
          [](Verdict *verdict) { return triangles_launch(nullptr, kgen_upto(301), verdict); });
    judge("count_real", {}, [](Verdict *verdict) {
        return count_real_launch(nullptr, kgen_upto(257), verdict, 257);
    });
    judge("count_members", {}, [](Verdict *verdict) {
        return count_members_launch(nullptr, kgen_upto(7), kgen_upto(9), verdict, 7, 9);
    });
    return check_finish();
}

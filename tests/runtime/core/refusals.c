/* A request that cannot be served gets the right status and a full message, and launches nothing.
 */
#include "recorder.h"

#define CHECK_REFUSED(call, status, text)                                                          \
    do {                                                                                           \
        const long before = recorder.launches;                                                     \
        CHECK_STATUS(call, status);                                                                \
        CHECK_CONTAINS(kgen_last_error(), text);                                                   \
        CHECK_EQUAL(recorder.launches, before);                                                    \
    } while (0)

static void refuse_without_a_device(void)
{
    const kgen_kernel kernel = test_kernel(1, &plain_variant, 1);
    CHECK_EQUAL(*kgen_last_error(), 0);
    recorder.has_no_device = true;
    CHECK_REFUSED(launch_upto(&kernel, NULL, 1), KGEN_ERROR_NO_DEVICE, "sample: unplugged");
    recorder.has_no_device = false;
    CHECK_REFUSED(kgen_device_set(DEVICE_COUNT), KGEN_ERROR_ARGUMENT, "no device 4");
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    CHECK_OK(launch_upto(&kernel, NULL, 1));
}

static void refuse_foreign_descriptors(void)
{
    /* Nothing past the version may be read, as AddressSanitizer would tell. */
    void *stale = malloc(sizeof(uint32_t));
    *(uint32_t *)stale = KGEN_ABI_VERSION + 1;
    kgen_kernel_info info;
    CHECK_REFUSED(launch_upto(stale, NULL, 1), KGEN_ERROR_ARGUMENT, "regenerate");
    CHECK_REFUSED(launch_team(stale, kgen_blocks(1, 1, 1)), KGEN_ERROR_ARGUMENT, "regenerate");
    CHECK_REFUSED(kgen_kernel_query(stale, &info), KGEN_ERROR_ARGUMENT, "regenerate");
    CHECK_REFUSED(kgen_symbol_upload(stale, NULL, &info, 1), KGEN_ERROR_ARGUMENT, "regenerate");
    free(stale);

    kgen_kernel kernel = test_kernel(1, &plain_variant, 1);
    kernel.target = KGEN_TARGET_CPU;
    CHECK_REFUSED(launch_upto(&kernel, NULL, 1), KGEN_ERROR_ARGUMENT,
                  "sample: compiled for the cpu backend but linked against the cuda runtime");
}

static kgen_status launch_box(const kgen_kernel *kernel, kgen_range outer, kgen_range inner)
{
    const kgen_range ranges[] = {outer, inner};
    void *arguments[] = {NULL};
    return kgen_launch_range(kernel, NULL, ranges, arguments);
}

static void refuse_ranges(void)
{
    kgen_kernel kernel = test_kernel(2, &plain_variant, 1);
    kernel.limits[0] = (kgen_index_limits){INT32_MIN, INT32_MAX};
    kernel.limits[1] = (kgen_index_limits){0, UINT8_MAX};
    const int64_t past_int = INT64_C(1) << 31;
    CHECK_OK(launch_box(&kernel, kgen_upto(256), kgen_span(past_int - 5, past_int)));
    CHECK_REFUSED(launch_box(&kernel, kgen_upto(1), kgen_span(past_int - 5, past_int + 1)),
                  KGEN_ERROR_RANGE, "sample: the range of 'x' is [2147483643, 2147483649)");
    CHECK_REFUSED(launch_box(&kernel, kgen_upto(257), kgen_upto(1)), KGEN_ERROR_RANGE, "0 to 255");
    CHECK_REFUSED(launch_box(&kernel, kgen_span(-1, 1), kgen_upto(1)), KGEN_ERROR_RANGE,
                  "the range of 'y'");

    const long launches = recorder.launches;
    CHECK_OK(launch_box(&kernel, kgen_upto(1), kgen_upto(0)));
    CHECK_OK(launch_box(&kernel, kgen_upto(1000), kgen_span(INT64_MAX, INT64_MIN)));
    CHECK_EQUAL(recorder.launches, launches);
}

static kgen_status launch_block(const kgen_kernel *kernel, int64_t x, int64_t y, int64_t z)
{
    return launch_team(kernel, kgen_threads(kgen_blocks(1, 1, 1), x, y, z));
}

static void refuse_blocks(void)
{
    kgen_variant variant = plain_variant;
    const kgen_kernel team = test_kernel(0, &variant, 1);
    CHECK_OK(launch_block(&team, 0, 0, 0));
    CHECK_EQUAL(recorder.shape.block[0], 256);
    CHECK_OK(launch_block(&team, 5, 7, 3));
    CHECK_EQUAL(recorder.shape.block[1], 7);
    CHECK_REFUSED(launch_block(&team, 257, 1, 1), KGEN_ERROR_SHAPE, "above max_threads(256)");
    CHECK_REFUSED(launch_block(&team, 32, 16, 1), KGEN_ERROR_SHAPE, "32 x 16 x 1");
    CHECK_REFUSED(launch_block(&team, 1, 1, 65), KGEN_ERROR_SHAPE, "1 x 1 x 65");
    CHECK_REFUSED(launch_block(&team, 32, 0, 0), KGEN_ERROR_SHAPE, "32 x 0 x 0");
    CHECK_REFUSED(launch_block(&team, -1, -1, 1), KGEN_ERROR_SHAPE, "-1 x -1 x 1");
    CHECK_REFUSED(launch_block(&team, INT64_MAX, INT64_MAX, 1), KGEN_ERROR_SHAPE, "outside");

    variant.lanes = 8;
    CHECK_OK(launch_block(&team, 4, 6, 1));
    CHECK_REFUSED(launch_block(&team, 36, 1, 1), KGEN_ERROR_SHAPE, "not a multiple of lanes(8)");
    variant.lanes = 64;
    CHECK_REFUSED(launch_block(&team, 64, 1, 1), KGEN_ERROR_SHAPE, "warp of 32");
    const kgen_kernel kernel = test_kernel(1, &variant, 1);
    CHECK_REFUSED(launch_upto(&kernel, NULL, 1), KGEN_ERROR_SHAPE, "lanes(64)");

    variant = (kgen_variant){
        .max_threads = 256, .block = {32, 8, 1}, .items = 1, .sweep = 1, .rows = 1, .lanes = 1};
    CHECK_OK(launch_block(&team, 32, 8, 1));
    CHECK_REFUSED(launch_block(&team, 8, 32, 1), KGEN_ERROR_SHAPE, "block(32, 8, 1)");
    variant.max_threads = 1024;
    variant.flags = KGEN_VARIANT_ANY_BLOCK;
    CHECK_OK(launch_block(&team, 8, 32, 1));
    variant.flags |= KGEN_VARIANT_UNBOUNDED;
    CHECK_OK(launch_block(&team, UNBOUNDED_THREADS, 1, 1));
    CHECK_REFUSED(launch_block(&team, 1024, 1, 1), KGEN_ERROR_SHAPE, "40 registers");
}

static void refuse_grids(void)
{
    const kgen_kernel team = test_kernel(0, &plain_variant, 1);
    const long launches = recorder.launches;
    CHECK_OK(launch_team(&team, kgen_blocks(5, 0, 1)));
    CHECK_EQUAL(recorder.launches, launches);
    CHECK_OK(launch_team(&team, kgen_blocks(INT32_MAX, 65535, 65535)));
    CHECK_EQUAL(recorder.grid[0], INT32_MAX);
    CHECK_REFUSED(launch_team(&team, kgen_blocks(1, 65536, 1)), KGEN_ERROR_SHAPE, "1 x 65536 x 1");
    CHECK_REFUSED(launch_team(&team, kgen_blocks(-1, 0, 1)), KGEN_ERROR_SHAPE, "-1 x 0 x 1");
    CHECK_REFUSED(launch_team(&team, kgen_blocks((INT64_C(1) << 32) + 1, 1, 1)), KGEN_ERROR_SHAPE,
                  "4294967297");
    REQUIRE_OK(kgen_device_set(HIP_DEVICE));
    CHECK_OK(launch_team(&team, kgen_blocks((1 << 24) - 1, 1, 1)));
    CHECK_REFUSED(launch_team(&team, kgen_blocks(1 << 24, 1, 1)), KGEN_ERROR_SHAPE, "4294967295");
}

static kgen_status launch_sharing(const kgen_kernel *kernel, size_t bytes)
{
    return launch_team(kernel, kgen_shared(kgen_blocks(1, 1, 1), bytes));
}

static void opt_in_to_shared_memory(void)
{
    kgen_kernel team = test_kernel(0, &plain_variant, 1);
    team.shared_bytes = 47 << 10;
    for (int device = 0; device < 2; device++) {
        REQUIRE_OK(kgen_device_set(device));
        CHECK_OK(launch_sharing(&team, 0));
        CHECK_EQUAL(recorder.shared_bytes, 47 << 10);
        CHECK_EQUAL(recorder.opt_ins, device);
        CHECK_OK(launch_sharing(&team, 48 << 10));
        CHECK_REFUSED(launch_sharing(&team, MAX_SHARED - STATIC_SHARED + 1),
                      KGEN_ERROR_SHARED_MEMORY, "101377 bytes of dynamic and 1024 of static");
        CHECK_REFUSED(launch_sharing(&team, SIZE_MAX), KGEN_ERROR_SHARED_MEMORY, "102400");
        CHECK_OK(launch_sharing(&team, MAX_SHARED - STATIC_SHARED));
        CHECK_EQUAL(recorder.opt_ins, device + 1);
    }
}

static void describe_a_kernel(void)
{
    kgen_variant variant = plain_variant;
    variant.min_blocks = 16;
    kgen_kernel kernel = test_kernel(1, &variant, 1);
    kernel.shared_bytes = 100;
    kgen_kernel_info info;
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    REQUIRE_OK(kgen_kernel_query(&kernel, &info));
    CHECK_CONTAINS(info.name, "sample");
    CHECK(info.max_threads == 256 && info.min_blocks == 8 && info.registers == 40);
    CHECK(info.local_bytes == 16 && info.shared_bytes == STATIC_SHARED + 100);
    CHECK(info.blocks_per_multiprocessor == RESIDENT_BLOCKS && info.occupancy == 0.5);

    kernel.shared_bytes = MAX_SHARED;
    variant.flags = KGEN_VARIANT_UNBOUNDED;
    REQUIRE_OK(kgen_kernel_query(&kernel, &info));
    CHECK(info.max_threads == 0 && info.min_blocks == 0 && info.blocks_per_multiprocessor == 0);
}

void test_refusals(void)
{
    refuse_without_a_device();
    refuse_foreign_descriptors();
    refuse_ranges();
    refuse_blocks();
    refuse_grids();
    opt_in_to_shared_memory();
    describe_a_kernel();
}

/* A launch takes the first eligible variant, and fits its block to the range. */
#include "arrays.h"

#include "core/resources.h"

enum { VECTOR = SAMPLE_VECTOR };

static kgen_range range;

static int64_t address_of(int array, int64_t index)
{
    return (int64_t)sample.address[array] + index * sample.arrays[array].element_size;
}

static bool is_aligned_at(int64_t index)
{
    for (int n = 0; n < SAMPLE_ARRAYS; n++)
        if (address_of(n, index) % (VECTOR * sample.arrays[n].element_size) != 0)
            return false;
    return true;
}

static bool can_be_aligned(void)
{
    for (int skip = 0; skip < VECTOR; skip++)
        if (is_aligned_at(range.begin - skip))
            return true;
    return false;
}

static bool is_disjoint(void)
{
    for (int a = 0; a < SAMPLE_ARRAYS; a++)
        for (int b = 0; b < SAMPLE_ARRAYS; b++)
            if (a != b && (sample.arrays[a].flags & KGEN_ARRAY_WRITTEN) &&
                address_of(a, range.begin) < address_of(b, range.end) &&
                address_of(b, range.begin) < address_of(a, range.end))
                return false;
    return range.end - range.begin > 1;
}

static void check_alignment(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK])
{
    (void)grid;
    const kgen_piece *piece = job->arguments[0];
    if (job->shape.variant->vector > 1)
        CHECK(piece->skip < VECTOR && is_aligned_at(piece->origin[0] - piece->skip));
    else
        CHECK_EQUAL(piece->skip, 0);
}

/* Arrays often touch, or overlap by a byte, and often are misaligned alike. */
static void invent_call(uint64_t *seed)
{
    const int64_t begin = random_between(seed, -50, 50);
    const int64_t shift = random_between(seed, 0, VECTOR - 1);
    range = kgen_span(begin, begin + random_between(seed, 1, 2000));
    for (int n = 0; n < SAMPLE_ARRAYS; n++) {
        const uint32_t size = 1U << random_between(seed, 0, 3);
        sample.arrays[n].element_size = size;
        sample.arrays[n].flags = random_between(seed, 0, 1) ? 0 : KGEN_ARRAY_WRITTEN;
        sample.footprints[n].possible = (kgen_interval){range.begin * size, range.end * size - 1};
        sample.address[n] = ((int64_t)(n + 1) << 20) + shift * size;
        const int64_t twist = random_between(seed, 0, 7);
        if (twist == 0)
            sample.address[n] += random_between(seed, 0, 31);
        if (twist == 1 && n > 0)
            sample.address[n] =
                address_of(n - 1, range.end) - begin * size + random_between(seed, -1, 1);
        if (twist == 2 && n > 0)
            sample.address[n] = sample.address[0];
    }
}

static void choose_by_pointers(void)
{
    kgen_variant variants[] = {sample_window(), plain_variant, plain_variant};
    variants[1].flags = KGEN_VARIANT_DISJOINT;
    variants[0].max_threads = 32;
    const kgen_kernel kernel = sample_kernel(1, variants, 3);

    uint64_t seed = 1;
    int chosen[3] = {0};
    REQUIRE_OK(kgen_device_set(TINY_DEVICE));
    recorder.on_launch = check_alignment;
    for (int round = 0; round < 20000; round++) {
        invent_call(&seed);
        CHECK_OK(launch_sample(&kernel, NULL, &range));
        CHECK(sample.evaluations <= 1);
        const int expected = !is_disjoint() ? 2 : can_be_aligned() ? 0 : 1;
        CHECK_THAT(recorder.shape.variant == &variants[expected], "round %d", round);
        chosen[expected]++;
    }
    recorder.on_launch = NULL;
    CHECK(chosen[0] > 2000 && chosen[1] > 2000 && chosen[2] > 2000);
}

static void launch_box(const kgen_kernel *kernel, int64_t x, int64_t y, int64_t z)
{
    const kgen_range ranges[] = {kgen_upto(z), kgen_upto(y), kgen_upto(x)};
    void *arguments[] = {NULL};
    CHECK_OK(kgen_launch_range(kernel, NULL, ranges + KGEN_MAX_RANK - kernel->rank, arguments));
}

static void choose_by_size(void)
{
    const kgen_variant variants[] = {{.flags = KGEN_VARIANT_LARGE,
                                      .max_threads = 256,
                                      .block = {64, 4, 1},
                                      .items = 1,
                                      .sweep = 1,
                                      .rows = 1,
                                      .lanes = 1,
                                      .min_indices_per_sm = 1024},
                                     plain_variant};
    const kgen_kernel kernel = test_kernel(2, variants, 2);
    const int64_t cases[][3] = {{1024, 132, 0},  {1023, 132, 1}, {48, 100000, 0},
                                {47, 100000, 1}, {640000, 3, 0}, {640000, 2, 1}};
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        launch_box(&kernel, cases[n][0], cases[n][1], 1);
        CHECK_THAT(recorder.shape.variant == &variants[cases[n][2]], "case %zu", n);
    }
}

static void choose_by_device(void)
{
    kgen_variant variants[] = {plain_variant, plain_variant, plain_variant, plain_variant};
    variants[0].candidate = "block(256)";
    variants[1].architecture = "sm_90";
    variants[2].lanes = 64;
    const int expected[DEVICE_COUNT] = {
        [TINY_DEVICE] = 3, [CUDA_DEVICE] = 1, [HIP_DEVICE] = 2, [TINY_WIDE_DEVICE] = 2};
    for (uint32_t rank = 0; rank <= 1; rank++) {
        const kgen_kernel kernel = test_kernel(rank, variants, 4);
        for (int device = 0; device < DEVICE_COUNT; device++) {
            REQUIRE_OK(kgen_device_set(device));
            CHECK_OK(rank ? launch_upto(&kernel, NULL, 9)
                          : launch_team(&kernel, kgen_blocks(1, 1, 1)));
            CHECK_EQUAL(recorder.shape.variant - variants, expected[device]);
        }
    }
}

static void fit_blocks(void)
{
    const kgen_kernel kernel = test_kernel(3, &plain_variant, 1);
    const int64_t boxes[][3] = {{510, 510, 510}, {1, 510, 510},  {510, 1, 510},  {510, 510, 1},
                                {2, 510, 510},   {100000, 1, 1}, {1, 100000, 1}, {1, 1, 100000},
                                {4, 4, 100000},  {100000, 2, 1}};
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    for (size_t n = 0; n < sizeof boxes / sizeof *boxes; n++) {
        const int64_t *box = boxes[n];
        launch_box(&kernel, box[0], box[1], box[2]);
        const uint32_t threads = kgen_volume(recorder.shape.block);
        const double used =
            (double)(box[0] * box[1] * box[2]) / threads / kgen_volume(recorder.grid);
        CHECK_THAT(threads >= 64 && used > 0.98, "box %zu: %u threads, %g used", n, threads, used);
        CHECK(recorder.shape.block[0] >= (box[0] < 64 ? box[0] : 64));
    }
}

static void pair_rows(void)
{
    const kgen_variant variant = {
        .max_threads = 256, .block = {64, 4, 1}, .items = 6, .sweep = 1, .rows = 2, .lanes = 1};
    const kgen_kernel kernel = test_kernel(3, &variant, 1);
    launch_box(&kernel, 65, 17, 10);
    CHECK(recorder.grid[0] == 2 && recorder.grid[1] == 3 && recorder.grid[2] == 4);
}

/* A tile of 128 by 8 slots, of which 3/4 must be real, counting those that align its rows. */
static void sweep_rows(void)
{
    const kgen_variant variants[] = {{.flags = KGEN_VARIANT_LARGE | KGEN_VARIANT_ALIGN_ROWS,
                                      .max_threads = 128,
                                      .block = {32, 4, 1},
                                      .items = 8,
                                      .sweep = 4,
                                      .rows = 1,
                                      .lanes = 1},
                                     plain_variant};
    const kgen_kernel kernel = test_kernel(2, variants, 2);
    const struct {
        int64_t begin, end, rows;
        uint32_t grid[2]; /* 0 for the plain variant */
    } cases[] = {{0, 96, 8, {1, 1}}, {0, 95, 8, {0}},      {0, 128, 6, {1, 1}},
                 {0, 128, 5, {0}},   {1, 128, 16, {1, 2}}, {1, 129, 16, {0}},
                 {33, 289, 8, {0}},  {33, 321, 8, {3, 1}}};
    for (size_t n = 0; n < sizeof cases / sizeof *cases; n++) {
        const kgen_range ranges[] = {kgen_upto(cases[n].rows),
                                     kgen_span(cases[n].begin, cases[n].end)};
        CHECK_OK(kgen_launch_range(&kernel, NULL, ranges, (void *[]){NULL}));
        const bool sweeps = recorder.shape.variant == &variants[0];
        CHECK_THAT(sweeps ? memcmp(recorder.grid, cases[n].grid, sizeof cases[n].grid) == 0
                          : !cases[n].grid[0],
                   "case %zu", n);
    }
}

static void start_early_only_if_it_waits(void)
{
    kgen_variant variant = plain_variant;
    const kgen_kernel kernel = test_kernel(1, &variant, 1);
    for (int n = 0; n < 2 * DEVICE_COUNT; n++) {
        variant.flags = n % 2 ? KGEN_VARIANT_WAITS : 0;
        kgen_job job = {.kernel = &kernel, .shape.variant = &variant};
        bool waits = false;
        REQUIRE_OK(kgen_device_set(n / 2));
        REQUIRE_OK(kgen_current_device(&job.device));
        CHECK_OK(kgen_wrapper_waits(&job, &waits));
        CHECK_EQUAL(waits, variant.flags && n / 2 == CUDA_DEVICE);
    }
}

static void keep_the_plain_path_short(void)
{
    const kgen_kernel kernel = test_kernel(1, &striding_variant, 1);
    CHECK_OK(launch_upto(&kernel, NULL, 1000));
    const long before = recorder.calls;
    CHECK_OK(launch_upto(&kernel, NULL, 1 << 30));
    CHECK_EQUAL(recorder.calls - before, 1);
    CHECK_EQUAL(recorder.grid[0], 132 * RESIDENT_BLOCKS);
}

void test_variants(void)
{
    choose_by_pointers();
    choose_by_size();
    choose_by_device();
    fit_blocks();
    pair_rows();
    sweep_rows();
    keep_the_plain_path_short();
    start_early_only_if_it_waits();
}

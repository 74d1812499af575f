/* KGEN_TUNE, which the script sets: whose turn each launch is, and what reaches the file. */
#include "arrays.h"

#include "core/timer.h"

enum { FIRST, SECOND, SECOND_PLAIN, TOO_WIDE, WINNER, DEFAULT, VARIANTS, LABELS = 4 };

static kgen_variant variants[VARIANTS];

static kgen_kernel tunable_kernel(uint32_t rank, const char *name)
{
    for (int n = 0; n < VARIANTS; n++)
        variants[n] = plain_variant;
    variants[FIRST].candidate = "first \"quoted\"";
    variants[SECOND].candidate = variants[SECOND_PLAIN].candidate = "second";
    variants[SECOND].flags = KGEN_VARIANT_LARGE;
    variants[SECOND].min_indices_per_sm = 1000;
    variants[TOO_WIDE].candidate = "too wide";
    variants[TOO_WIDE].lanes = 64;
    variants[WINNER].architecture = "sm_90";
    kgen_kernel kernel = test_kernel(rank, variants, VARIANTS);
    kernel.name = name;
    return kernel;
}

static int variant_for(const kgen_kernel *kernel, int64_t count)
{
    const long before = recorder.launches;
    CHECK_OK(kernel->rank ? launch_upto(kernel, NULL, count)
                          : launch_team(kernel, kgen_blocks(count, 1, 1)));
    CHECK_EQUAL(recorder.launches - before, 1);
    return (int)(recorder.shape.variant - variants);
}

static int lines_with(const char *part)
{
    FILE *file = fopen(getenv("KGEN_TUNE"), "r");
    char line[1024];
    int count = 0;
    while (file && fgets(line, sizeof line, file))
        count += strstr(line, part) != NULL;
    if (file)
        fclose(file);
    return count;
}

/* The candidate that cannot serve leaves its turn to what would have run anyway. */
static void take_turns_by_size(void)
{
    enum { ROUNDS = 20, SMALL = 1000, LARGE = 1 << 20 };
    const kgen_kernel kernel = tunable_kernel(1, "sized");
    int leads[VARIANTS] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        unsigned small = 0;
        unsigned large = 0;
        for (int turn = 0; turn < LABELS; turn++) {
            const int variant = variant_for(&kernel, SMALL);
            leads[variant] += turn == 0;
            small |= 1U << variant;
            large |= 1U << variant_for(&kernel, LARGE);
        }
        const unsigned both = 1U << FIRST | 1U << WINNER | 1U << DEFAULT;
        CHECK_EQUAL(small, both | 1U << SECOND_PLAIN);
        CHECK_EQUAL(large, both | 1U << SECOND);
    }
    CHECK(leads[FIRST] && leads[SECOND_PLAIN] && leads[DEFAULT]);
    kgen_timers_finish();
    CHECK_EQUAL(lines_with("\"size\": [1000, 1, 1], \"launches\": 4, \"nanoseconds\": {}}"), 1);
    CHECK_EQUAL(
        lines_with("\"size\": [1000, 1, 1], \"launches\": 4, \"nanoseconds\": {\"default\": "
                   "2000000, \"first \\u0022quoted\\u0022\": 2000000, \"second\": 2000000}}"),
        ROUNDS - 1);
}

static void scale_like_sizes(void)
{
    const kgen_kernel team = tunable_kernel(0, "team");
    for (int n = 0; n < 2 * LABELS; n++)
        variant_for(&team, n ? 128 : 120);
    kgen_timers_finish();
    CHECK_EQUAL(
        lines_with("[30720, 1, 1], \"launches\": 4, \"nanoseconds\": {\"default\": 1875000"), 1);
}

static void leave_graphs_alone(void)
{
    const kgen_kernel kernel = tunable_kernel(1, "captured");
    kgen_stream stream = NULL;
    kgen_graph graph = NULL;
    REQUIRE_OK(kgen_stream_create(&stream));
    REQUIRE_OK(kgen_graph_begin(stream));
    for (int n = 0; n < 2 * LABELS; n++) {
        CHECK_OK(launch_upto(&kernel, stream, 1000));
        CHECK(recorder.shape.variant == &variants[WINNER]);
    }
    REQUIRE_OK(kgen_graph_end(stream, &graph));
    CHECK_OK(kgen_graph_destroy(graph));
}

/* A candidate's restrict wrapper never serves arrays that overlap, whoever's turn it is. */
static void respect_overlap(void)
{
    tunable_kernel(1, "");
    variants[FIRST].flags = variants[SECOND].flags = KGEN_VARIANT_DISJOINT;
    variants[WINNER].flags = KGEN_VARIANT_DISJOINT;
    kgen_kernel kernel = sample_kernel(1, variants, VARIANTS);
    kernel.name = "overlapping";
    const kgen_range range = kgen_upto(1000);
    for (int overlaps = 0; overlaps <= 1; overlaps++) {
        set_array(0, KGEN_ARRAY_WRITTEN, 4096, 0, 3999);
        set_array(1, 0, overlaps ? 4100 : 8192, 0, 3999);
        unsigned used = 0;
        for (int turn = 0; turn < 2 * LABELS; turn++) {
            CHECK_OK(launch_sample(&kernel, NULL, &range));
            CHECK_EQUAL(sample.evaluations, 1);
            used |= 1U << (recorder.shape.variant - variants);
        }
        CHECK_EQUAL(used, 1U << DEFAULT | (overlaps ? 1U << SECOND_PLAIN
                                                    : 1U << FIRST | 1U << SECOND | 1U << WINNER));
    }
}

static void stay_small(void)
{
    const kgen_kernel steady = tunable_kernel(1, "steady");
    for (int n = 0; n < 50000; n++)
        variant_for(&steady, 1000);
    kgen_timers_finish();
    CHECK(lines_with("steady") > 40 && lines_with("steady") < 70);

    const kgen_kernel restless = tunable_kernel(2, "restless");
    for (int64_t n = 0; n < 400; n++) {
        const kgen_range ranges[] = {kgen_upto(1 << n % 20), kgen_upto(1 << n / 20)};
        for (int turn = 0; turn < LABELS; turn++)
            CHECK_OK(kgen_launch_range(&restless, NULL, ranges, (void *[]){NULL}));
    }
    kgen_timers_finish();
    CHECK_EQUAL(lines_with("restless"), 256);
}

/* A launch that fails has run once at most, and the next one works. */
static void survive_failures(void)
{
    for (long step = 1; step < 16; step++) {
        char name[32];
        snprintf(name, sizeof name, "failing%ld", step);
        const kgen_kernel kernel = tunable_kernel(1, name);
        const long before = recorder.launches;
        recorder.fail_in = step;
        const bool has_run = launch_upto(&kernel, NULL, 1000) == KGEN_OK;
        recorder.fail_in = 0;
        CHECK(recorder.launches - before == 1 || (!has_run && recorder.launches == before));
        for (int n = 0; n < 2 * LABELS; n++)
            variant_for(&kernel, 1000);
    }
}

void test_tuning(void)
{
    REQUIRE_OK(kgen_device_set(CUDA_DEVICE));
    take_turns_by_size();
    scale_like_sizes();
    leave_graphs_alone();
    respect_overlap();
    stay_small();
    survive_failures();
}

/* Launches emulator.cu: the case that the first argument names. */
#include "emulator.kgen.h"
#include "emulator_cases.h"
#include "judge.h"

#include <pthread.h>
#include <sys/resource.h>
#include <unistd.h>

static const kgen_grid two_blocks = kgen_blocks(2, 1, 1);

static void check_divergence(Divergence how, const char *one_part, const char *another)
{
    CHECK_STATUS(diverge_launch(nullptr, kgen_blocks(2, 50, 1), how), KGEN_ERROR_DIVERGENT);
    CHECK_CONTAINS(kgen_last_error(), "diverge");
    CHECK_CONTAINS(kgen_last_error(), "block (0, 1, 0): threads can never meet");
    CHECK_CONTAINS(kgen_last_error(), one_part);
    CHECK_CONTAINS(kgen_last_error(), another);
    CHECK_OK(diverge_launch(nullptr, kgen_blocks(5, 1, 1), NONE));
}

static void check_grid()
{
    int visits[5 * 4 * 3 * 12] = {};
    CHECK_OK(visit_launch(nullptr, kgen_blocks(5, 4, 3), visits));
    for (const int count : visits)
        CHECK_EQUAL(count, 1);
}

static void *check_scheduling(void *)
{
    check_divergence(BARRIER_AND_SHUFFLE, "threads 0-15, 32-127 at __syncthreads (",
                     "threads 16-31 at __shfl_sync (");
    check_divergence(TWO_COLLECTIVES, "thread 5 at __ballot_sync (", "threads 0-4, 6-");
    check_divergence(TWO_MASKS, "with mask 0x3; thread 1 at __syncwarp (", "with mask 0x7;");
    check_divergence(MASK_WITHOUT_CALLER, "thread 4 at __syncwarp", "which leaves out a caller");
    check_divergence(TWO_KINDS_OF_BARRIER, "9, 11 and 58 more at __syncthreads_count (",
                     "emulator.cu:");
    check_grid();
    return nullptr;
}

static void check_everything()
{
    check_scheduling(nullptr);
    JUDGE(leave_barrier, two_blocks, 100);
    JUDGE(leave_warp, two_blocks, 5);
    JUDGE(split_barrier, two_blocks, 40);
    JUDGE(unmasked, two_blocks, 7);
    JUDGE(take_turns, two_blocks, 99);
    JUDGE(poll_by_vote, two_blocks, 256);
    JUDGE(use_stack, two_blocks, 120);
}

static void run_on_threads(int count, void *(*work)(void *))
{
    pthread_t threads[4];
    for (int at = 0; at < count; at++)
        CHECK_EQUAL(pthread_create(&threads[at], nullptr, work, nullptr), 0);
    for (int at = 0; at < count; at++)
        CHECK_EQUAL(pthread_join(threads[at], nullptr), 0);
}

static long mapped_mib()
{
    char text[64] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fgets(text, sizeof text, file) && fclose(file) == 0);
    return strtol(text, nullptr, 10) * sysconf(_SC_PAGESIZE) >> 20;
}

static void *occupy_one_block(void *)
{
    CHECK_OK(occupy_launch(nullptr, grid_of(1, 1024), true));
    return nullptr;
}

/* For two host threads. A stack maps under 1 MiB. */
static void check_memory()
{
    CHECK_OK(occupy_launch(nullptr, grid_of(2, 1), false));
    const long at_first = mapped_mib();
    CHECK_OK(occupy_launch(nullptr, grid_of(100, 1024), false));
    CHECK_THAT(mapped_mib() <= at_first + 2, "a kernel that never waits took more stacks");
    CHECK_OK(occupy_launch(nullptr, grid_of(2, 256), true));
    const long for_two_blocks = mapped_mib();
    CHECK(for_two_blocks > at_first + 256 && for_two_blocks < at_first + 2 * 256);
    CHECK_OK(occupy_launch(nullptr, grid_of(2000, 256), true));
    CHECK_THAT(mapped_mib() <= for_two_blocks + 2, "a larger grid took more stacks");

    /* The C library keeps some of the first thread's memory for the next. */
    run_on_threads(1, occupy_one_block);
    const long after_one_thread = mapped_mib();
    run_on_threads(1, occupy_one_block);
    CHECK_THAT(mapped_mib() <= after_one_thread + 2, "a thread's stacks outlived it");

    rlimit limit = {};
    CHECK_EQUAL(getrlimit(RLIMIT_AS, &limit), 0);
    limit.rlim_cur = rlim_t(mapped_mib() + 100) << 20;
    CHECK_EQUAL(setrlimit(RLIMIT_AS, &limit), 0);
    CHECK_STATUS(occupy_launch(nullptr, grid_of(1, 1024), true), KGEN_ERROR_OUT_OF_MEMORY);
    CHECK_CONTAINS(kgen_last_error(), "not enough host memory for the stacks");
    CHECK_OK(occupy_launch(nullptr, grid_of(1, 256), true));
}

static void poke(Memory memory, const char *at)
{
    void *global = nullptr;
    REQUIRE_OK(kgen_malloc(&global, 10 * sizeof(int)));
    CHECK_OK(poke_launch(nullptr, kgen_blocks(1, 1, 1), memory, static_cast<int *>(global),
                         int(strtol(at, nullptr, 10))));
    REQUIRE_OK(kgen_free(global));
}

int main(int, char **arguments)
{
    const auto is = [&](const char *name) { return strcmp(arguments[1], name) == 0; };
    if (is("everything"))
        check_everything();
    if (is("threads"))
        run_on_threads(4, check_scheduling);
    if (is("memory"))
        check_memory();
    if (is("many-hosts"))
        CHECK_OK(occupy_launch(nullptr, grid_of(40, 1024), true));
    if (is("overflow"))
        JUDGE(use_stack, two_blocks, 200);
    if (is("leave-barrier"))
        JUDGE(leave_barrier, two_blocks, 100);
    if (is("leave-warp"))
        JUDGE(leave_warp, two_blocks, 5);
    if (is("split-barrier"))
        JUDGE(split_barrier, two_blocks, 40);
    if (is("global"))
        poke(GLOBAL, arguments[2]);
    if (is("local"))
        poke(LOCAL, arguments[2]);
    if (is("static-shared"))
        poke(STATIC_SHARED, arguments[2]);
    if (is("dynamic-shared"))
        poke(DYNAMIC_SHARED, arguments[2]);
    return check_finish();
}

/* Launches lockstep.cu and polling.cu. */
#include "check.h"
#include "lockstep.kgen.h"
#include "lockstep_edits.kgen.h"
#include "polling.kgen.h"

enum { BLOCKS = 3, THREADS = 64, FLAGS = 1000 };

static int input(int at)
{
    return at * at % 101;
}

static int sum_of(int first, int last)
{
    return first > last ? 0 : input(first) + sum_of(first + 1, last);
}

template <class Launcher, class Expected>
static void compare(const char *name, Launcher launch, Expected expected)
{
    int data[BLOCKS * THREADS];
    for (int at = 0; at < BLOCKS * THREADS; at++)
        data[at] = input(at);
    CHECK_OK(launch(nullptr, kgen_blocks(BLOCKS, 1, 1), data));
    for (int at = 0; at < BLOCKS * THREADS; at++)
        if (!CHECK_THAT(data[at] == expected(at), "%s: %d at %d, not %d", name, data[at], at,
                        expected(at)))
            break;
}

#define COMPARE(kernel, expected) compare(#kernel, kernel##_launch, [](int at) { return expected; })

static void check_lockstep()
{
    COMPARE(sum_by_helper, sum_of(at & -THREADS, at | (THREADS - 1)));
    COMPARE(sum_by_template, sum_of(at & -THREADS, at | (THREADS - 1)));
    COMPARE(sum_by_macro, sum_of(at & -THREADS, at | (THREADS - 1)));
    COMPARE(sum_by_fence, sum_of(at & -THREADS, at | (THREADS - 1)));
    COMPARE(sum_in_header, sum_of(at & -THREADS, at | (THREADS - 1)));
    COMPARE(sum_by_statements, sum_of(at & -THREADS, at | (THREADS - 1)));
    COMPARE(load_after_plain_store, input(at ^ 1));
    COMPARE(plain_load_after_store, input(at ^ 1));
    COMPARE(take_from_queue, input(at) + 1);
    COMPARE(scan_by_calls, sum_of(at & -32, at ^ 1));
    COMPARE(scan_by_branches, sum_of(at & -32, at ^ 1));
    COMPARE(rotate, input((at & -32) + (at + 31) % 32));
    COMPARE(among_other_edits, 2 * input(at ^ 1) + THREADS);
    kgen_device_info device;
    REQUIRE_OK(kgen_device_query(&device));
    compare("rejoin", rejoin_launch, [&](int) { return (8 + 500 + 1) * device.warp_size; });
}

template <class Launcher> static void check_all_pass(Launcher launch, int blocks)
{
    int flags[FLAGS] = {}, count = 0;
    CHECK_OK(launch(nullptr, kgen_blocks(blocks, 1, 1), flags, &count));
    CHECK_EQUAL(count, blocks * 96);
}

static void check_polling()
{
    check_all_pass(wait_for_later_threads_launch, 3);
    check_all_pass(pass_along_launch, 3);
    check_all_pass(wait_in_many_ways_launch, 3);
    check_all_pass(take_lock_launch, 3);
    check_all_pass(count_tries_launch, 3);
    check_all_pass(produce_and_consume_launch, 3);
    check_all_pass(wait_for_all_blocks_launch, 20);
    check_all_pass(wait_for_next_block_launch, 5);
    int flags[FLAGS] = {}, count = 0;
    CHECK_STATUS(wait_for_failed_block_launch(nullptr, kgen_blocks(2, 1, 1), flags),
                 KGEN_ERROR_DIVERGENT);
    CHECK_CONTAINS(kgen_last_error(), "block (1, 0, 0): threads can never meet");
    CHECK_OK(wait_for_next_index_launch(nullptr, kgen_upto(300), 300, flags, &count));
    CHECK_EQUAL(count, 300);
}

static void check_endless_wait()
{
    int flag = 0;
    CHECK_STATUS(wait_for_ever_launch(nullptr, kgen_blocks(5, 1, 1), &flag), KGEN_ERROR_DIVERGENT);
    CHECK_CONTAINS(kgen_last_error(), "thread 3 at a polling loop (");
    CHECK_CONTAINS(kgen_last_error(), "polling.cu:");
    flag = 1;
    CHECK_OK(wait_for_ever_launch(nullptr, kgen_blocks(5, 1, 1), &flag));
}

int main(int, char **arguments)
{
    if (strcmp(arguments[1], "lockstep") == 0)
        check_lockstep();
    else if (strcmp(arguments[1], "polling") == 0)
        check_polling();
    else
        check_endless_wait();
    return check_finish();
}

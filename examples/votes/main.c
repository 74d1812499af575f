/* Runs every barrier and predicate in blocks of many sizes, and checks them with serial loops. */
#include "votes.kgen.h"

#include "../common/example.h"

enum { BLOCKS = 2, MOST = BLOCKS * 1024 };

typedef kgen_status sum_launcher(kgen_stream, kgen_grid, const int *, int *);
typedef kgen_status vote_launcher(kgen_stream, kgen_grid, enum Predicate, int *);

static int values[MOST], results[MOST], *device_values, *device_results;
static long right, total;

static void check_sums(sum_launcher *launch, int threads)
{
    const kgen_grid grid = kgen_threads(kgen_blocks(BLOCKS, 1, 1), threads, 1, 1);
    require(kgen_memset(NULL, device_results, 0xff, sizeof results));
    require(launch(NULL, kgen_shared(grid, (size_t)threads * sizeof(int)), device_values,
                   device_results));
    require(kgen_copy(NULL, results, device_results, sizeof results));

    for (int block = 0; block < BLOCKS; block++, total++) {
        int sum = 0;
        for (int thread = 0; thread < threads; thread++)
            sum += values[block * threads + thread];
        right += results[block] == sum;
    }
}

static void check_vote(vote_launcher *launch, int threads, enum Predicate predicate, int expected)
{
    const kgen_grid grid = kgen_threads(kgen_blocks(BLOCKS, 1, 1), threads, 1, 1);
    require(kgen_memset(NULL, device_results, 0xff, sizeof results));
    require(launch(NULL, grid, predicate, device_results));
    require(kgen_copy(NULL, results, device_results, sizeof results));

    for (int at = 0; at < BLOCKS * threads; at++, total++)
        right += results[at] == expected;
}

static void check_block_size(int threads)
{
    check_sums(sum_plain_launch, threads);
    check_sums(sum_count_launch, threads);
    check_sums(sum_and_launch, threads);
    check_sums(sum_or_launch, threads);

    for (enum Predicate predicate = ZERO; predicate < PREDICATE_COUNT; predicate++) {
        int agreed = 0;
        for (int thread = 0; thread < threads; thread++)
            agreed += evaluate(predicate, thread) != 0;
        check_vote(vote_count_launch, threads, predicate, agreed);
        check_vote(vote_and_launch, threads, predicate, agreed == threads);
        check_vote(vote_or_launch, threads, predicate, agreed > 0);
    }
}

int main(void)
{
    for (int at = 0; at < MOST; at++)
        values[at] = (int)(next_random() % 1000);
    device_values = upload(values, sizeof values);
    device_results = device_array(sizeof results);

    static const int sizes[] = {1, 2, 3, 31, 32, 33, 63, 64, 65, 180, 255, 256, 777, 1023, 1024};
    for (size_t at = 0; at < sizeof sizes / sizeof *sizes; at++)
        check_block_size(sizes[at]);

    require(kgen_free(device_values));
    require(kgen_free(device_results));
    return conclude("votes", right, total);
}

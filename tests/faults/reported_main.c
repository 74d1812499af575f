/* Runs the kernels of reported.cu. The argument `quick` leaves out the range of 2^31 indices. */
#include "check.h"
#include "reported.kgen.h"

#include <limits.h>

enum { COUNT = 2500, LIVE = 100, ROUNDS = 3 };

static double host[COUNT];

static void count_from_one(double *x)
{
    for (int i = 0; i < COUNT; i++)
        host[i] = i + 1;
    REQUIRE_OK(kgen_copy(NULL, x, host, sizeof host));
}

static void test_spilling_block(double *x)
{
    count_from_one(x);
    CHECK_OK(crowded_launch(NULL, kgen_upto(COUNT), ROUNDS, x));
    REQUIRE_OK(kgen_copy(NULL, host, x, sizeof host));
    for (int i = 0; i < COUNT; i++) {
        double live[LIVE];
        double sum = 0;
        for (int k = 0; k < LIVE; k++)
            live[k] = i + 1 + k;
        for (int step = 0; step < ROUNDS * LIVE; step++)
            live[step % LIVE] += live[(step + 1) % LIVE];
        for (int k = 0; k < LIVE; k++)
            sum += live[k];
        CHECK_NEAR(host[i], sum, 0);
    }
}

static void check_tally(long long begin, long long end)
{
    long long count = 0;
    long long sum = 0;
    CHECK_OK(tally_launch(NULL, kgen_span(begin, end), &count, &sum));
    CHECK_EQUAL(count, end - begin);
    CHECK_EQUAL(sum, (end - begin) * (begin + end - 1) / 2);
}

static void test_every_int(bool is_quick)
{
    const long long past = INT_MAX + 1LL;
    long long unused = 0;
    check_tally(past - 100000, past);
    check_tally(INT_MIN, INT_MIN + 100000);
    if (!is_quick)
        check_tally(-3, past);
    CHECK_STATUS(tally_launch(NULL, kgen_span(past - 1, past + 1), &unused, &unused),
                 KGEN_ERROR_RANGE);
    CHECK_STATUS(tally_launch(NULL, kgen_span(-past - 1, 1 - past), &unused, &unused),
                 KGEN_ERROR_RANGE);
}

static void test_identity(double *x)
{
    double most = 0;
    count_from_one(x);
    CHECK_OK(largest_launch(NULL, kgen_span(6, COUNT), x, &most));
    CHECK_NEAR(most, -7, 0);
    CHECK_OK(largest_launch(NULL, kgen_upto(0), NULL, &most));
    CHECK_NEAR(most, -INFINITY, 0);
}

static void test_barrier_in_last_block(double *x)
{
    count_from_one(x);
    CHECK_OK(rotate_launch(NULL, kgen_upto(257), x));
    REQUIRE_OK(kgen_copy(NULL, host, x, sizeof host));
    for (int i = 0; i < 256; i++)
        CHECK_EQUAL(host[i], (i + 1) % 256 + 1);
    CHECK_EQUAL(host[256], -1);
    CHECK_EQUAL(host[257], 258);
}

int main(int argc, char **argv)
{
    void *x = NULL;
    REQUIRE_OK(kgen_malloc(&x, sizeof host));
    test_spilling_block(x);
    test_every_int(argc > 1 && strcmp(argv[1], "quick") == 0);
    test_identity(x);
    test_barrier_in_last_block(x);
    CHECK_OK(kgen_free(x));
    return check_finish();
}

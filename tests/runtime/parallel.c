/* kgen_cpu_parallel hands out consecutive parts that differ in length by at most one. */
#include "check.h"

#include <kgen/abi.h>

enum { THREADS = 5 }; /* as the script sets OMP_NUM_THREADS */

typedef struct parts {
    int count;
    uint64_t begin[THREADS], end[THREADS];
} parts;

static void note(void *context, uint64_t begin, uint64_t end)
{
    parts *seen = context;
    const int n = __atomic_fetch_add(&seen->count, 1, __ATOMIC_RELAXED);
    seen->begin[n] = begin;
    seen->end[n] = end;
}

int main(void)
{
    const uint64_t counts[] = {0, 1, 2, 5, 6, 1003, UINT64_MAX - 1};
    for (size_t n = 0; n < sizeof counts / sizeof *counts; n++) {
        parts seen = {0};
        kgen_cpu_parallel(counts[n], note, &seen);
        CHECK_EQUAL(seen.count, counts[n] < THREADS ? counts[n] : THREADS);
        uint64_t reached = 0;
        for (int round = 0; round < seen.count; round++) {
            CHECK(seen.end[round] - seen.begin[round] - counts[n] / THREADS <= 1);
            for (int part = 0; part < seen.count; part++)
                reached = seen.begin[part] == reached ? seen.end[part] : reached;
        }
        CHECK_EQUAL(reached, counts[n]);
    }
    return check_finish();
}

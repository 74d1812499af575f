/* Assertions in device code. A kernel takes a Verdict named `verdict`, and the host reads from it
 * where the first EXPECT failed. */
#ifndef KGEN_TESTS_VERDICT_H
#define KGEN_TESTS_VERDICT_H

struct Verdict {
    int was_reached, failures;
    int line; /* of the first failure, in this thread: */
    unsigned x, y, z;
};

#if defined(KGEN_DEVICE_H)

#define EXPECT(...) expect(verdict, __LINE__, (__VA_ARGS__))

static __device__ inline void expect(Verdict *verdict, int line, bool holds)
{
    if (holds || atomicAdd(&verdict->failures, 1) > 0)
        return;
    verdict->line = line;
    verdict->x = threadIdx.x;
    verdict->y = threadIdx.y;
    verdict->z = threadIdx.z;
}

/* A kernel's last statement, so that one that never ran cannot pass. */
#define REACHED() atomicExch(&verdict->was_reached, 1)

#endif

#endif

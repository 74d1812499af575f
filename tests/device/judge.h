/* The host's side of verdict.h. */
#ifndef KGEN_TESTS_JUDGE_H
#define KGEN_TESTS_JUDGE_H

#include "check.h"
#include "verdict.h"

static inline Verdict *fresh_verdict()
{
    static void *memory;
    if (!memory)
        REQUIRE_OK(kgen_malloc(&memory, sizeof(Verdict)));
    REQUIRE_OK(kgen_memset(nullptr, memory, 0, sizeof(Verdict)));
    return static_cast<Verdict *>(memory);
}

static inline void check_verdict(const char *kernel, kgen_dim3 block, const Verdict *on_device)
{
    Verdict verdict;
    REQUIRE_OK(kgen_copy(nullptr, &verdict, on_device, sizeof verdict));
    CHECK_THAT(verdict.was_reached && verdict.failures == 0,
               "%s in blocks of %d x %d x %d: %d failures, first at its line %d in thread "
               "(%u, %u, %u)%s",
               kernel, int(block.x), int(block.y), int(block.z), verdict.failures, verdict.line,
               verdict.x, verdict.y, verdict.z, verdict.was_reached ? "" : "; it never finished");
}

/* Launches a team whose first parameter is its verdict. */
#define JUDGE(kernel, grid, ...)                                                                   \
    judge(#kernel, grid,                                                                           \
          [&](Verdict *verdict) { return kernel##_launch(nullptr, grid, verdict, __VA_ARGS__); })

template <class Launch> void judge(const char *kernel, kgen_grid grid, Launch launch)
{
    Verdict *verdict = fresh_verdict();
    if (CHECK_OK(launch(verdict)))
        check_verdict(kernel, grid.threads, verdict);
}

static inline kgen_grid grid_of(int64_t blocks, int64_t x, int64_t y = 1, int64_t z = 1)
{
    return kgen_threads(kgen_blocks(blocks, 1, 1), x, y, z);
}

#endif

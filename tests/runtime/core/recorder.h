/* A backend that runs nothing and watches everything, for testing the runtime's core.
 *
 * Its streams finish their work only when the host waits for them, so it can tell whether two
 * launches could have been using one scratch buffer at once. A reduction's results are the number
 * of indices in its range, plus the position of the result among the arguments. */
#ifndef KGEN_TESTS_RECORDER_H
#define KGEN_TESTS_RECORDER_H

#include "check.h"
#include "core/backend.h"

enum { TINY_DEVICE, TINY_WIDE_DEVICE, CUDA_DEVICE, HIP_DEVICE, DEVICE_COUNT };
enum { STATIC_SHARED = 1024, MAX_SHARED = 100 << 10, RESIDENT_BLOCKS = 8, UNBOUNDED_THREADS = 512 };

/* Only HIP_DEVICE reaches ordinary host memory, which lies at these addresses. */
enum { HOST_BEGIN = 1 << 28, HOST_END = 1 << 29 };

typedef struct recorder_state {
    bool has_no_device, has_no_stream_ids;
    long fail_in; /* counts down at each call that can fail, calloc too; the one at 1 does */
    bool launches_fault;
    const kgen_allocation *address_space; /* for the bounds check; ends with one of 0 bytes */
    size_t (*stack_frame)(const kgen_variant *variant); /* NULL for 16 bytes */
    void (*on_launch)(const kgen_job *job, const uint32_t grid[KGEN_MAX_RANK]);

    long calls; /* of every kind but asking for the current device */
    long launches, live_allocations, live_events, opt_ins;
    kgen_shape shape; /* of the latest launch */
    uint32_t grid[KGEN_MAX_RANK];
    size_t shared_bytes;
} recorder_state;

extern recorder_state recorder;

/* A handle that stands for another stream each time this is called, as a recycled one does. */
kgen_stream recorder_alias(kgen_stream stream);

/* A descriptor with no limit on its indices, and with state of its own. */
kgen_kernel test_kernel(uint32_t rank, const kgen_variant *variants, uint32_t variant_count);
/* With two results of type uint64_t. */
kgen_kernel test_reduction(const kgen_variant *variant);
kgen_status launch_upto(const kgen_kernel *kernel, kgen_stream stream, int64_t count);
kgen_status reduce_upto(const kgen_kernel *kernel, kgen_stream stream, int64_t count,
                        uint64_t *first, uint64_t *second);
kgen_status launch_team(const kgen_kernel *kernel, kgen_grid grid);

extern const kgen_variant plain_variant, striding_variant;

void test_ranges(void);
void test_folds(void);
void test_variants(void);
void test_conditions(void);
void test_disjoint(void);
void test_bounds(void);
void test_bytes(void);
void test_refusals(void);
void test_scratch(void);
void test_scratch_without_ids(void);
void test_failures(void);
void test_endurance(void);
void test_threads(void);
void test_tuning(void);
void test_instrumentation(void);

#endif

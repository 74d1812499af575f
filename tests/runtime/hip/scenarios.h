/* Programs that use kgen's HIP runtime on the double, and the kernels and helpers that they share.
 */
#ifndef KGEN_TESTS_HIP_SCENARIOS_H
#define KGEN_TESTS_HIP_SCENARIOS_H

#include "check.h"
#include "double/double.h"

#define CHECK_HIP(call) CHECK_EQUAL(call, hipSuccess)

/* More than the runtime keeps buffers for, so that the later streams share theirs through events.
 */
enum { MANY_STREAMS = 80 };

typedef struct scenario {
    const char *name;
    void (*run)(void);
} scenario;

/* Each ends with one that has no name. */
extern const scenario stream_scenarios[], capture_scenarios[], graph_scenarios[], misuses[];

/* A reduction whose result is `count`. */
kgen_status count_indices(kgen_stream stream, int64_t count, uint64_t *result);
/* A kernel that copies the plain variable `setting`. */
extern uint64_t setting;
kgen_status read_setting(kgen_stream stream, uint64_t *result);

kgen_stream new_stream(void);
/* In device memory, which the double lets the host read. */
uint64_t *new_results(size_t count);
/* Uses up the buffers that the runtime keeps for single streams. */
void crowd_pool(void);
/* A reduction that is waited for, with its result checked. */
void count_and_check(kgen_stream stream, int64_t count);

/* A capture of the program's own, ended as most programs do: only the executable is kept. */
hipGraphExec_t end_own_capture(hipStream_t stream);

#endif

/* The private contract between CUDA's spellings on the host and the emulator that runs them.
 *
 * Every barrier and warp collective is one of three calls, each of which suspends the caller's
 * fiber until the threads concerned have all arrived or returned. Outside a fiber the caller is a
 * block of one thread. */
#ifndef KGEN_CPU_FIBERS_H
#define KGEN_CPU_FIBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kgen_site {
    const char *file;
    int line;
} kgen_site;

typedef struct kgen_tally {
    int arrived, agreed; /* threads at the barrier, and those whose predicate held */
} kgen_tally;

typedef struct kgen_meeting {
    uint64_t lanes;         /* that took part */
    const uint64_t *values; /* by lane; valid until the caller next waits */
} kgen_meeting;

/* Threads meet only at functions of the same name. */
void kgen_fiber_barrier(const char *function, kgen_site site, bool predicate);
void kgen_fiber_meet(const char *function, kgen_site site, uint64_t lanes, uint64_t value);
/* Meets whichever lanes of the warp come to the same site. */
void kgen_fiber_meet_active(const char *function, kgen_site site, uint64_t value);

/* Waits for every thread of a cooperative launch's grid. */
void kgen_fiber_grid_barrier(kgen_site site);

/* What came of the caller's latest barrier or meeting. These are calls of their own so that the
 * three above can end in the switch of fibers, which then jumps straight back to device code. */
kgen_tally kgen_fiber_tally(void);
kgen_meeting kgen_fiber_meeting(void);

/* Waits for the lanes of the warp that are at steps of a lower order. A fence's is 0. */
void kgen_fiber_step(kgen_site site, int order);

/* Tells of an atomic exchange, which may take a lock. */
void kgen_fiber_exchange(kgen_site site, const volatile void *address);

/* Device code counts down its polls of memory, and calls kgen_fiber_poll when none is left, or to
 * sleep. That may let other threads run. With no address, `bytes` is 0. */
extern __thread int kgen_polls_left;
void kgen_fiber_poll(kgen_site site, const volatile void *address, size_t bytes, bool sleeps);

#ifdef __cplusplus
}
#endif

#endif

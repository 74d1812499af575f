/* The private interface between CUDA's functions on the cpu backend (such as __syncthreads) and the
 * emulator that runs them. The emulator runs each thread of a block as a fiber, with its own stack.
 *
 * A meeting is the rendezvous of some lanes of a warp, in which each gives one value and gets
 * everyone's. Every shuffle and vote is a meeting. A barrier or a meeting suspends the caller's
 * fiber until all the threads concerned have arrived or returned. Outside a launch, the caller
 * counts as a block of one thread. */
#ifndef KGEN_CPU_FIBERS_H
#define KGEN_CPU_FIBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A call's place in the source. */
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

/* The outcome of the caller's latest barrier or meeting. These are separate calls so that the
 * functions above can end in a tail call to the fiber switch, which jumps straight back to device
 * code. */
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

/* Detects whether a block is doing work, or only waiting for memory to change.
 *
 * A poll is an atomic, a fence, a sleep or a volatile load. Device code counts its polls, and
 * passes about one in 64 to the emulator as a sample. Samples are grouped into epochs of a few
 * milliseconds, and each is compared with its thread's first sample in the epoch. The same value at
 * the same address suggests a wait (KGEN_REPEATING). If the registers and the stack are the same
 * too, the thread is in a cycle that only a change of memory can end (KGEN_FROZEN). */
#include "block.h"

#include <time.h>

enum {
    EPOCH_NANOSECONDS = 1000000,
    SAMPLES_PER_THREAD = 16, /* that an epoch needs, on average */
    SAMPLES_OF_WORK = 8192,
    MAX_STACK_READS = 32, /* for one thread in one epoch */
    MAX_STACK_BYTES = 64 * 1024
};

/* These read what other threads write, and the margins between a thread's variables. */
#define UNCHECKED __attribute__((no_sanitize("address", "thread")))

typedef uint64_t __attribute__((may_alias)) any_word;

static uint64_t hash_combine(uint64_t hash, uint64_t word)
{
    hash = (hash ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return hash ^ hash >> 29;
}

UNCHECKED static uint64_t hash_of_value(const volatile unsigned char *address, size_t bytes)
{
    uint64_t hash = (uintptr_t)address;
    for (size_t n = 0; n < bytes; n++)
        hash = hash_combine(hash, address[n]);
    return hash;
}

/* 0 if it cannot be had: AddressSanitizer may keep variables on a second, fake stack. */
UNCHECKED static uint64_t hash_of_stack(const kgen_fiber *fiber, const any_word *bottom)
{
    const size_t bytes = (uintptr_t)fiber->stack + fiber->stack_size - (uintptr_t)bottom;
    uint64_t hash = 0;
    if (bytes <= MAX_STACK_BYTES && !fiber->fake_stack)
        for (size_t n = 0; n < bytes / sizeof *bottom; n++)
            hash = hash_combine(hash + 1, bottom[n]);
    return hash;
}

int64_t kgen_emulator_time(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * INT64_C(1000000000) + time.tv_nsec;
}

static void start_epoch(kgen_block *block)
{
    for (uint32_t at = 0; at < block->warp_count; at++) {
        kgen_warp *warp = &block->warps[at];
        warp->was_cycling = block->has_reported ? warp->cycling : 0;
        warp->has_run = warp->sampled = warp->cycling = 0;
    }
    block->epoch.start = kgen_emulator_time();
}

bool kgen_take_sample(kgen_block *block, const volatile void *address, size_t bytes,
                      const void *stack)
{
    kgen_epoch *epoch = &block->epoch;
    kgen_warp *warp = &block->warps[block->warp];
    kgen_thread *self = block->running;
    const uint64_t lane = UINT64_C(1) << block->lane;
    if (!epoch->samples++)
        start_epoch(block);
    const uint64_t value = hash_of_value(address, bytes);
    /* Lanes that spin in lockstep take turns to be sampled, so this notices them sooner. */
    const bool warp_repeats = block->frees_lanes && value == warp->polled_value;
    warp->polled_value = value;
    if (!(warp->sampled & lane)) {
        warp->sampled |= lane;
        warp->has_run |= lane;
        epoch->threads++;
        self->polled_value = value;
        /* It must still be in the same cycle, and not in the next of an outer loop. */
        self->stack_reads = (warp->was_cycling & lane) != 0;
        return warp_repeats;
    }
    if (value != self->polled_value)
        return warp_repeats;
    epoch->has_repeat = true;
    if (!(warp->cycling & lane) && self->stack_reads < MAX_STACK_READS) {
        const uint64_t state = hash_of_stack(self->fiber, stack);
        if (!self->stack_reads++)
            self->polled_state = state;
        else if (state && state == self->polled_state)
            warp->cycling |= lane;
    }
    return true;
}

/* A loop may poll many addresses, so it takes more samples to rule a wait out than to see one.
 * Blocks that share a core give it up as soon as they are frozen. */
static bool is_long_enough(const kgen_block *block, kgen_stall stall)
{
    const kgen_epoch *epoch = &block->epoch;
    if (stall == KGEN_FROZEN && block->helpers)
        return true;
    if (stall != KGEN_FROZEN && epoch->samples / SAMPLES_PER_THREAD / 2 < epoch->threads)
        return false;
    return stall == KGEN_WORKING ? epoch->samples >= SAMPLES_OF_WORK
                                 : kgen_emulator_time() - epoch->start >= EPOCH_NANOSECONDS;
}

bool kgen_end_epoch(kgen_block *block, kgen_progress *progress)
{
    const kgen_epoch epoch = block->epoch;
    if (epoch.samples % SAMPLES_PER_THREAD || epoch.samples / SAMPLES_PER_THREAD < epoch.threads)
        return false;
    uint64_t working = 0, held = 0;
    for (uint32_t at = 0; at < block->warp_count; at++) {
        const kgen_warp *warp = &block->warps[at];
        /* A lane that has returned, or waits at a barrier that stays shut, has left its loop. */
        const uint64_t running = at == block->warp ? UINT64_C(1) << block->lane : 0;
        const uint64_t in_loop =
            epoch.has_barrier ? warp->live
                              : running | warp->ready | warp->paused | warp->active | warp->meeting;
        working |= warp->has_run & ~(warp->cycling & in_loop);
        held |= warp->active & ~warp->has_run;
    }
    *progress = (kgen_progress){.stall = !epoch.has_repeat ? KGEN_WORKING
                                         : working         ? KGEN_REPEATING
                                                           : KGEN_FROZEN,
                                .holds_lanes = held != 0};
    if (!is_long_enough(block, progress->stall))
        return false;
    block->epoch = (kgen_epoch){0};
    return true;
}

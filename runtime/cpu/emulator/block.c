/* Schedules the threads of one block. Each thread is a fiber, and all run on one host thread.
 * <kgen/cpu/fibers.h> and <kgen/cpu/steps.h> define meetings, steps and polls.
 *
 * The warps take turns. In a turn, the warp's lanes run in order, each until it waits or returns.
 * Then each meeting that has all its lanes is completed, and those lanes run again. The turn ends
 * when no lane can run, or after MAX_TURN_LENGTH meetings. When no warp can run, either every live
 * thread is at the barrier, which then opens, or the block has diverged and the launch fails. A
 * thread that polls memory yields to the others; stalls.c handles a block that only polls.
 *
 * Steps keep lanes in lockstep. Of the lanes that wait at steps, those with the lowest order
 * continue together. The generator numbers the steps so that lanes reconverge after a branch, an
 * iteration of a loop, or a call.
 *
 * In lockstep, a lane would hang if it spun on a lock that another lane of its warp holds. Such
 * code is written for GPUs whose lanes are scheduled independently. So a lane that takes such a
 * lock ignores steps until it next synchronises.
 *
 * A thread that returns passes its fiber to the next one to start, so a kernel that never waits
 * runs as a loop on one stack. */
#include "block.h"

#include <limits.h>

/* threadIdx, blockIdx, blockDim and gridDim. Outside a launch they describe a lone thread. */
_Thread_local uint3 kgen_thread_index, kgen_block_index;
_Thread_local uint3 kgen_block_size = {1, 1, 1}, kgen_grid_size = {1, 1, 1};

_Thread_local int kgen_polls_left;

static _Thread_local kgen_block *current;
/* What a caller outside any block brought to its latest barrier or meeting. */
static _Thread_local uint64_t lone_value;

/* In meetings. A warp that votes in a loop may be polling for another. */
enum { MAX_TURN_LENGTH = 256 };
/* In exchanges. A loop that counts its tries is never seen to cycle. */
enum { MAX_EXCHANGE_STREAK = 1 << 20 };
enum { POLLS_PER_SAMPLE = 64 }; /* on average */

static const char STEP[] = "a step of their warp";

static uint64_t bit(uint32_t lane)
{
    return UINT64_C(1) << lane;
}

static uint32_t lowest(uint64_t lanes)
{
    return (uint32_t)__builtin_ctzll(lanes);
}

static kgen_thread *lane_thread(kgen_block *block, uint32_t lane)
{
    return &block->threads[block->warp * block->warp_size + lane];
}

/* Meetings. These functions work on the warp whose turn it is. */

static void resume_lanes(kgen_block *block, uint64_t lanes)
{
    for (uint64_t rest = lanes; rest; rest &= rest - 1) {
        kgen_thread *thread = lane_thread(block, lowest(rest));
        block->meeting_values[lowest(rest)] = thread->value;
        thread->lanes = lanes;
    }
    kgen_warp *warp = &block->warps[block->warp];
    warp->meeting &= ~lanes;
    warp->active &= ~lanes;
    warp->ready |= lanes;
    warp->exchange_streak = 0;
}

/* Those of `lanes` that wait for the same lanes as `one`, in the same function. */
static uint64_t waiting_alike(kgen_block *block, uint64_t lanes, const kgen_thread *one)
{
    for (uint64_t rest = lanes; rest; rest &= rest - 1) {
        const kgen_thread *other = lane_thread(block, lowest(rest));
        if (other->lanes != one->lanes || !kgen_same_text(other->function, one->function))
            lanes &= ~bit(lowest(rest));
    }
    return lanes;
}

static void hold_named_meetings(kgen_block *block, kgen_warp *warp)
{
    for (uint64_t rest = warp->meeting; rest;) {
        const uint32_t lane = lowest(rest);
        const kgen_thread *first = lane_thread(block, lane);
        const uint64_t present = waiting_alike(block, rest & first->lanes, first);
        rest &= ~(present | bit(lane));
        if (!(present & bit(lane)) || present != (first->lanes & warp->live))
            continue;
        if (block->launch->debug && present != first->lanes)
            kgen_note_meeting(block, first);
        resume_lanes(block, present);
        warp->exchanging &= ~present;
        warp->locking &= ~present;
    }
}

/* Where the generator could put no step, the line is the best guide. */
static bool is_earlier(const kgen_thread *a, const kgen_thread *b)
{
    return a->order || b->order ? a->order < b->order : a->site.line < b->site.line;
}

static bool is_at_same_place(const kgen_thread *a, const kgen_thread *b)
{
    return a->order == b->order && (a->order || (kgen_same_text(a->function, b->function) &&
                                                 kgen_same_site(a->site, b->site)));
}

/* The earliest lanes go first, so that those in a branch or loop catch up with the rest. */
static void hold_active_meeting(kgen_block *block, kgen_warp *warp)
{
    if (warp->paused & ~warp->spinning)
        return;
    if (!(warp->active & ~warp->spinning))
        warp->spinning &= ~warp->active;
    const uint64_t candidates = warp->active & ~warp->spinning;
    const kgen_thread *earliest = lane_thread(block, lowest(candidates));
    for (uint64_t rest = candidates; rest; rest &= rest - 1)
        if (is_earlier(lane_thread(block, lowest(rest)), earliest))
            earliest = lane_thread(block, lowest(rest));

    uint64_t present = 0;
    for (uint64_t rest = warp->active; rest; rest &= rest - 1)
        if (is_at_same_place(lane_thread(block, lowest(rest)), earliest))
            present |= bit(lowest(rest));
    resume_lanes(block, present);
}

/* Scheduling */

static void open_barrier(kgen_block *block)
{
    if (block->launch->debug)
        kgen_note_barrier(block);
    block->epoch.has_barrier = true;
    block->last_tally = block->barrier.tally;
    block->barrier = (kgen_barrier){0};
    for (uint32_t at = 0; at < block->warp_count; at++) {
        kgen_warp *warp = &block->warps[at];
        warp->ready = warp->live;
        warp->spinning = warp->exchanging = warp->locking = 0;
    }
}

/* Once every warp has had its turn. False if the block has finished or diverged. */
static bool start_round(kgen_block *block)
{
    uint64_t live = 0, paused = 0, meeting = 0;
    for (uint32_t at = 0; at < block->warp_count; at++) {
        kgen_warp *warp = &block->warps[at];
        live |= warp->live;
        paused |= warp->paused;
        meeting |= warp->meeting;
        warp->ready = warp->paused;
        warp->paused = 0;
    }
    const bool can_go_on = paused || block->was_interrupted;
    block->was_interrupted = false;
    block->warp = 0;
    if (!live)
        return false;
    if (can_go_on)
        return true;
    if (meeting || block->barrier.is_mixed) {
        block->status = KGEN_ERROR_DIVERGENT;
        return false;
    }
    open_barrier(block);
    return true;
}

static void hold_meetings(kgen_block *block, kgen_warp *warp)
{
    if (++block->turn_length > MAX_TURN_LENGTH) {
        block->was_interrupted = true;
        return;
    }
    hold_named_meetings(block, warp);
    if (warp->active &&
        (!warp->ready || (warp->active & ~warp->spinning && warp->spinning & warp->ready)))
        hold_active_meeting(block, warp);
}

__attribute__((noinline)) static bool find_ready_warp(kgen_block *block)
{
    for (;;) {
        kgen_warp *warp = &block->warps[block->warp];
        if (!warp->ready)
            hold_meetings(block, warp);
        warp->has_run |= warp->ready;
        if (warp->ready)
            return true;
        block->turn_length = 0;
        if (++block->warp == block->warp_count && !start_round(block))
            return false;
    }
}

/* Makes the next ready thread the running one. NULL if there will never be one. */
static inline kgen_thread *next_thread(kgen_block *block)
{
    if (!block->warps[block->warp].ready && !find_ready_warp(block))
        return NULL;
    kgen_warp *warp = &block->warps[block->warp];
    block->lane = lowest(warp->ready);
    warp->ready &= warp->ready - 1;
    block->running = lane_thread(block, block->lane);
    kgen_thread_index = block->running->index;
    return block->running;
}

/* The main function of every fiber. It runs one thread after another, in any number of launches. */
static void run_threads(void)
{
    kgen_block *block = current;
    for (;;) {
        block->launch->entry(block->launch->arguments);

        kgen_fiber *self = block->running->fiber;
        block->running->fiber = NULL;
        block->warps[block->warp].live &= ~bit(block->lane);
        kgen_thread *next = next_thread(block);
        if (next && !next->fiber) {
            next->fiber = self;
        } else {
            block->idle[block->idle_count++] = self;
            kgen_fiber_switch(self, next ? next->fiber : &block->host);
        }
    }
}

static kgen_fiber *take_fiber(kgen_block *block)
{
    if (block->idle_count)
        return block->idle[--block->idle_count];
    if (kgen_fiber_create(&block->fibers[block->fiber_count], run_threads))
        return &block->fibers[block->fiber_count++];
    block->status = KGEN_ERROR_OUT_OF_MEMORY;
    return NULL;
}

/* Returns when it is the turn of `self` again, which in a block that fails is never. */
static inline void run_others(kgen_block *block, kgen_fiber *self)
{
    kgen_thread *next = next_thread(block);
    if (next && !next->fiber)
        next->fiber = take_fiber(block);
    kgen_fiber *to = next && next->fiber ? next->fiber : &block->host;
    if (to != self)
        kgen_fiber_switch(self, to);
}

/* What device code calls */

static kgen_thread *arrive(kgen_block *block, const char *function, kgen_site site, uint64_t lanes)
{
    kgen_thread *self = block->running;
    self->function = function;
    self->site = site;
    self->lanes = lanes;
    return self;
}

void kgen_fiber_barrier(const char *function, kgen_site site, bool predicate)
{
    kgen_block *block = current;
    if (!block) {
        lone_value = predicate;
        return;
    }
    const kgen_thread *self = arrive(block, function, site, 0);
    kgen_barrier *barrier = &block->barrier;
    if (!barrier->first)
        barrier->first = self;
    barrier->is_mixed |= !kgen_same_text(function, barrier->first->function);
    barrier->is_scattered |= site.line != barrier->first->site.line;
    barrier->tally.arrived++;
    barrier->tally.agreed += predicate;
    run_others(block, self->fiber);
}

/* The first thread to go on waits for the other blocks, which holds up all the rest. */
void kgen_fiber_grid_barrier(kgen_site site)
{
    kgen_block *block = current;
    if (!block)
        return;
    const uint64_t passed = block->grid_barriers;
    kgen_fiber_barrier("grid.sync", site, false);
    if (block->grid_barriers != passed)
        return;
    block->grid_barriers++;
    block->status = kgen_wait_for_grid(block);
    if (block->status != KGEN_OK)
        kgen_fiber_switch(block->running->fiber, &block->host);
}

kgen_tally kgen_fiber_tally(void)
{
    return current ? current->last_tally : (kgen_tally){1, (int)lone_value};
}

static void attend(kgen_block *block, kgen_thread *self, uint64_t *set, uint64_t value)
{
    self->value = value;
    *set |= bit(block->lane);
    run_others(block, self->fiber);
}

void kgen_fiber_meet(const char *function, kgen_site site, uint64_t lanes, uint64_t value)
{
    kgen_block *block = current;
    if (!block) {
        lone_value = value;
        return;
    }
    kgen_warp *warp = &block->warps[block->warp];
    attend(block, arrive(block, function, site, lanes & warp->existing), &warp->meeting, value);
}

void kgen_fiber_meet_active(const char *function, kgen_site site, uint64_t value)
{
    kgen_block *block = current;
    if (!block) {
        lone_value = value;
        return;
    }
    block->running->order = 0;
    attend(block, arrive(block, function, site, 0), &block->warps[block->warp].active, value);
}

void kgen_fiber_step(kgen_site site, int order)
{
    kgen_block *block = current;
    if (!block)
        return;
    kgen_warp *warp = &block->warps[block->warp];
    if (!(warp->ready | warp->active | warp->paused) || warp->locking & bit(block->lane))
        return;
    block->running->order = order;
    attend(block, arrive(block, STEP, site, 0), &warp->active, 0);
}

void kgen_fiber_exchange(kgen_site site, const volatile void *address)
{
    kgen_block *block = current;
    if (!block)
        return;
    kgen_warp *warp = &block->warps[block->warp];
    warp->exchange_streak += block->running->exchanged == address;
    block->running->exchanged = address;
    warp->exchanging |= bit(block->lane);
    if (kgen_same_site(site, block->lock_site))
        warp->locking |= bit(block->lane);
}

kgen_meeting kgen_fiber_meeting(void)
{
    return current ? (kgen_meeting){current->running->lanes, current->meeting_values}
                   : (kgen_meeting){1, &lone_value};
}

/* Pseudo-random, so that samples fall on every poll of a loop and on every lane of a warp. */
static int polls_until_sample(kgen_block *block)
{
    block->random = block->random * 1664525 + 1013904223;
    return POLLS_PER_SAMPLE / 2 + (int)((block->random >> 16) % POLLS_PER_SAMPLE);
}

/* The running lane spins on `address`. If a lane of its warp holds the lock there and waits at a
 * step, this resumes that lane. */
static void free_lock_holder(kgen_block *block, kgen_site site, const volatile void *address)
{
    kgen_warp *warp = &block->warps[block->warp];
    for (uint64_t rest = warp->active & warp->exchanging; rest; rest &= rest - 1) {
        const kgen_thread *other = lane_thread(block, lowest(rest));
        if (other->exchanged == address && other->function == STEP) {
            block->lock_site = site;
            warp->locking |= bit(lowest(rest));
            resume_lanes(block, bit(lowest(rest)));
        }
    }
}

static void report_progress(kgen_block *block)
{
    kgen_progress progress;
    if (!kgen_end_epoch(block, &progress))
        return;
    block->has_reported = true;
    block->status = kgen_report_progress(block, progress);
    if (block->status != KGEN_OK)
        kgen_fiber_switch(block->running->fiber, &block->host);
}

/* A thread that makes only a few polls and returns does not yield, so it needs no stack of its
 * own. */
__attribute__((noinline)) static void sample(kgen_site site, const volatile void *address,
                                             size_t bytes, bool sleeps, const void *stack)
{
    kgen_block *block = current;
    kgen_polls_left = block ? polls_until_sample(block) : INT_MAX;
    if (!block)
        return;
    kgen_warp *warp = &block->warps[block->warp];
    kgen_thread *self = block->running;
    const bool repeats = kgen_take_sample(block, address, bytes, stack);
    if (repeats && block->frees_lanes)
        warp->spinning |= self->lanes | bit(block->lane);
    const bool spins =
        warp->cycling & bit(block->lane) || warp->exchange_streak > MAX_EXCHANGE_STREAK;
    if (spins && self->exchanged == address)
        free_lock_holder(block, site, address);
    arrive(block, "a polling loop", site, 0);
    report_progress(block);

    const bool gives_way = sleeps || repeats || self == block->last_sampled;
    block->last_sampled = self;
    if (!gives_way)
        return;
    if (repeats && block->turn_length < MAX_TURN_LENGTH)
        block->turn_length = MAX_TURN_LENGTH - 1;
    warp->paused |= bit(block->lane);
    run_others(block, self->fiber);
}

/* The built-in saves the caller's registers in this frame, above `bottom`. */
__attribute__((no_sanitize("address"))) void
kgen_fiber_poll(kgen_site site, const volatile void *address, size_t bytes, bool sleeps)
{
    __builtin_unwind_init();
    const uint64_t bottom = 0;
    sample(site, address, bytes, sleeps, &bottom);
}

/* What the grid calls */

void kgen_block_begin(kgen_block *block, const kgen_emulation *launch, atomic_flag *noted,
                      kgen_worker *worker)
{
    const uint3 size = {launch->block[0], launch->block[1], launch->block[2]};
    block->launch = launch;
    block->noted = noted;
    block->worker = worker;
    block->helpers = 0;
    block->lock_site = (kgen_site){"", 0};
    block->frees_lanes = block->is_stuck = block->is_abandoned = false;
    block->grid_fault = KGEN_GRID_NO_FAULT;
    block->status = KGEN_OK;
    block->barrier = (kgen_barrier){0};
    block->thread_count = size.x * size.y * size.z;
    block->warp_size = launch->warp_size;
    block->warp_count = (block->thread_count + block->warp_size - 1) / block->warp_size;

    kgen_thread *thread = block->threads;
    for (unsigned z = 0; z < size.z; z++)
        for (unsigned y = 0; y < size.y; y++)
            for (unsigned x = 0; x < size.x; x++)
                *thread++ = (kgen_thread){.index = {x, y, z}};
    for (uint32_t at = 0; at < block->warp_count; at++) {
        const uint32_t left = block->thread_count - at * block->warp_size;
        const uint32_t lanes = left < block->warp_size ? left : block->warp_size;
        block->warps[at] =
            (kgen_warp){.existing = lanes < KGEN_MAX_LANES ? bit(lanes) - 1 : UINT64_MAX};
    }

    kgen_fiber_from_thread(&block->host);
    kgen_block_size = size;
    kgen_grid_size = (uint3){launch->grid[0], launch->grid[1], launch->grid[2]};
    kgen_polls_left = POLLS_PER_SAMPLE;
    block->random = 0;
    current = block;
}

kgen_status kgen_block_run(kgen_block *block, uint3 index)
{
    kgen_block_index = block->index = index;
    for (uint32_t at = 0; at < block->warp_count; at++) {
        kgen_warp *warp = &block->warps[at];
        warp->live = warp->ready = warp->existing;
        warp->exchange_streak = 0;
        warp->spinning = warp->exchanging = warp->locking = 0;
    }
    block->epoch = (kgen_epoch){0};
    block->last_sampled = NULL;
    block->has_reported = false;
    block->warp = 0;
    run_others(block, &block->host);
    return block->status;
}

void kgen_block_end(kgen_block *block)
{
    /* A failed block's fibers are stuck in the middle of the kernel. */
    if (block->status != KGEN_OK)
        kgen_block_destroy_fibers(block);
    kgen_thread_index = kgen_block_index = (uint3){0, 0, 0};
    kgen_block_size = kgen_grid_size = (uint3){1, 1, 1};
    current = NULL;
}

void kgen_block_destroy_fibers(kgen_block *block)
{
    while (block->fiber_count)
        kgen_fiber_destroy(&block->fibers[--block->fiber_count]);
    block->idle_count = 0;
}

/* Writes the emulator's messages: why a block failed and where its threads wait, and with
 * KGEN_DEBUG, notes on doubtful barriers in a block that continues. Threads are numbered x +
 * blockDim.x * (y + blockDim.y * z). */
#include "block.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_RUNS = 6 };

typedef struct thread_set {
    bool has[KGEN_BLOCK_LIMIT + 1]; /* the last is false, and ends a run */
    uint32_t count;
} thread_set;

static void add(thread_set *set, uint32_t thread)
{
    set->has[thread] = true;
    set->count++;
}

static bool is_among(const kgen_block *block, uint64_t lanes, uint32_t thread)
{
    return (lanes >> thread % block->warp_size) & 1;
}

static const kgen_warp *warp_of(const kgen_block *block, uint32_t thread)
{
    return &block->warps[thread / block->warp_size];
}

static bool is_live(const kgen_block *block, uint32_t thread)
{
    return is_among(block, warp_of(block, thread)->live, thread);
}

/* "threads 0-15, 20, 32-63" */
static void print_threads(FILE *out, const thread_set *set)
{
    fputs(set->count == 1 ? "thread" : "threads", out);
    uint32_t runs = 0, printed = 0;
    for (uint32_t at = 0; printed < set->count && runs < MAX_RUNS; at++) {
        if (!set->has[at])
            continue;
        const uint32_t first = at;
        while (set->has[at + 1])
            at++;
        fprintf(out, "%s %" PRIu32, runs++ ? "," : "", first);
        if (at > first)
            fprintf(out, "-%" PRIu32, at);
        printed += at - first + 1;
    }
    if (printed < set->count)
        fprintf(out, " and %" PRIu32 " more", set->count - printed);
}

static void print_block(FILE *out, const kgen_block *block)
{
    fprintf(out, "%s: block (%u, %u, %u): ", block->launch->name, block->index.x, block->index.y,
            block->index.z);
}

static void print_call(FILE *out, const kgen_thread *thread)
{
    fprintf(out, "%s (%s:%d)", thread->function, thread->site.file, thread->site.line);
}

static bool wait_together(const kgen_thread *a, const kgen_thread *b)
{
    return a->lanes == b->lanes && kgen_same_text(a->function, b->function) &&
           kgen_same_site(a->site, b->site);
}

/* Where each live thread is, once all of them wait. */
static void print_waits(FILE *out, const kgen_block *block)
{
    thread_set done = {0};
    for (uint32_t first = 0; first < block->thread_count; first++) {
        if (done.has[first] || !is_live(block, first))
            continue;
        fputs(done.count ? "; " : "", out);
        const kgen_thread *waiter = &block->threads[first];
        const bool is_meeting = is_among(block, warp_of(block, first)->meeting, first);
        bool is_left_out = false;
        thread_set group = {0};
        for (uint32_t at = first; at < block->thread_count; at++) {
            if (is_live(block, at) && wait_together(&block->threads[at], waiter)) {
                add(&group, at);
                add(&done, at);
                is_left_out |= !is_among(block, waiter->lanes, at);
            }
        }
        print_threads(out, &group);
        fputs(" at ", out);
        print_call(out, waiter);
        if (is_meeting)
            fprintf(out, " with mask %#" PRIx64 "%s", waiter->lanes,
                    is_left_out ? ", which leaves out a caller" : "");
    }
}

/* A launch gets one note, however many of its blocks have the same trouble. */
static bool begin_note(const kgen_block *block)
{
    if (atomic_flag_test_and_set(block->noted))
        return false;
    flockfile(stderr);
    fputs("kgen: ", stderr);
    print_block(stderr, block);
    return true;
}

static void end_note(void)
{
    fputc('\n', stderr);
    funlockfile(stderr);
}

static void note_returned(const kgen_block *block, const thread_set *set, const kgen_thread *waiter)
{
    if (!begin_note(block))
        return;
    print_threads(stderr, set);
    fputs(" returned before ", stderr);
    print_call(stderr, waiter);
    end_note();
}

void kgen_note_barrier(const kgen_block *block)
{
    if (block->barrier.tally.arrived < (int)block->thread_count) {
        thread_set returned = {0};
        for (uint32_t at = 0; at < block->thread_count; at++)
            if (!is_live(block, at))
                add(&returned, at);
        note_returned(block, &returned, block->barrier.first);
    } else if (block->barrier.is_scattered && begin_note(block)) {
        fputs("threads met at different barriers: ", stderr);
        print_waits(stderr, block);
        end_note();
    }
}

void kgen_note_meeting(const kgen_block *block, const kgen_thread *waiter)
{
    const uint64_t missing = waiter->lanes & ~block->warps[block->warp].live;
    thread_set returned = {0};
    for (uint32_t lane = 0; lane < block->warp_size; lane++)
        if (is_among(block, missing, lane))
            add(&returned, block->warp * block->warp_size + lane);
    note_returned(block, &returned, waiter);
}

void kgen_report_failure(const kgen_block *block)
{
    const kgen_emulation *launch = block->launch;
    FILE *out = block->status == KGEN_ERROR_DIVERGENT
                    ? fmemopen(launch->message, launch->message_size, "w")
                    : NULL;
    if (!out) {
        snprintf(launch->message, launch->message_size,
                 "%s: not enough host memory for the stacks of a block's %" PRIu32
                 " threads; use a smaller block, or lower OMP_NUM_THREADS",
                 launch->name, block->thread_count);
        return;
    }
    print_block(out, block);
    if (block->grid_fault == KGEN_GRID_NOT_COOPERATIVE)
        fputs("a grid barrier needs the clause 'cooperative' on the team: ", out);
    else if (block->grid_fault == KGEN_GRID_BLOCK_RETURNED)
        fputs("another block has returned without reaching the grid barrier; make every block "
              "reach it: ",
              out);
    else if (!block->is_stuck)
        fputs("threads can never meet: ", out);
    else if (block->has_unstarted_blocks)
        fputs("threads poll for ever, and no further block can start until they finish; launch "
              "fewer blocks: ",
              out);
    else
        fputs("threads poll for memory that no thread of this launch will change; write it before "
              "the launch, because on the cpu backend a launch returns only when it has finished: ",
              out);
    print_waits(out, block);
    fclose(out);
}

/* KGEN_TUNE=FILE: times a kernel's candidate variants on the program's own launches. No launch is
 * repeated. Each runs once, with the candidate whose turn it is.
 *
 *   label    a candidate's name, or "default"
 *   series   the launches of one kernel, on one device, whose sizes are within 1/8 of the first's
 *   round    consecutive launches of a series, one for each label; it is one line of the file
 *
 * Times are compared only within a round, so it does not matter if the program's work changes
 * slowly. The order in each round is shuffled, so that no candidate always gets the same step of a
 * cycle in the program. The first round of a series is only a warm-up. After DENSE_ROUNDS, rounds
 * become rarer and rarer, which limits the cost and the file's size in a long run. */
#include "tuner.h"

#include "choose.h"
#include "error.h"
#include "fork.h"
#include "resources.h"
#include "tails.h"
#include "tuning_file.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LABELS = 1 + KGEN_MAX_CANDIDATES,
    MAX_SERIES = 256,         /* of one kernel on one device */
    SIMILAR_SIZE_DIVISOR = 8, /* sizes in a series differ by at most size / this, on every axis */
    DENSE_ROUNDS = 32,
    SPARSE_ROUND_DIVISOR = 4 /* later rounds are launches / this apart */
};

typedef struct turn {
    struct tuning_round *round;
    double scale; /* from the launch's size to the series' */
} turn;

typedef struct tuning_round {
    struct tuning_round *next;
    struct size_series *series;
    bool is_warm_up;
    uint32_t taken, unreported;
    uint64_t launches;
    uint32_t order[MAX_LABELS];
    turn turns[MAX_LABELS];
    uint64_t nanoseconds[MAX_LABELS];
} tuning_round;

typedef struct size_series {
    struct size_series *next;
    const struct tuned_kernel *kernel;
    uint64_t size[KGEN_MAX_RANK];
    uint64_t rounds, launches, launches_in_rounds;
    tuning_round *round; /* that has turns left, or NULL */
} size_series;

/* Its strings are copies, since the kernel's library may be unloaded before exit. */
typedef struct tuned_kernel {
    struct tuned_kernel *next;
    const kgen_device *device;
    char *name, *fingerprint;
    uint32_t label_count, series_count;
    char *labels[MAX_LABELS];
    size_series *series;
} tuned_kernel;

KGEN_DEFINE_LOCK(lock);
static tuned_kernel *kernels;
static tuning_round *open_rounds;
static bool has_exit_handler;
static uint64_t random_state = 1;

/* Ending rounds */

static void record_round(const tuning_round *round)
{
    const size_series *series = round->series;
    const tuned_kernel *kernel = series->kernel;
    kgen_round_record record = {.kernel = kernel->name,
                                .fingerprint = kernel->fingerprint,
                                .device = &kernel->device->info,
                                .launches = round->launches,
                                .count = kernel->label_count,
                                .labels = kernel->labels,
                                .nanoseconds = round->nanoseconds};
    memcpy(record.size, series->size, sizeof record.size);
    kgen_tuning_file_append(&record);
}

static void end_turn(tuning_round *round)
{
    if (--round->unreported > 0)
        return;
    record_round(round);
    tuning_round **link = &open_rounds;
    while (*link != round)
        link = &(*link)->next;
    *link = round->next;
    free(round);
}

static void add_time(void *context, double milliseconds)
{
    const turn *ended = context;
    tuning_round *round = ended->round;
    const double nanoseconds = milliseconds * 1e6 * ended->scale;
    pthread_mutex_lock(&lock);
    if (!round->is_warm_up)
        round->nanoseconds[ended - round->turns] = nanoseconds < 1 ? 1 : (uint64_t)nanoseconds;
    end_turn(round);
    pthread_mutex_unlock(&lock);
}

static void finish_tuning(void)
{
    kgen_timers_finish();
    pthread_mutex_lock(&lock);
    if (!kernels)
        (void)fputs("kgen: warning: KGEN_TUNE is set, but no kernel that ran outside a graph has "
                    "candidates to time; generate the kernels with --tune, and add --explain to "
                    "list their candidates\n",
                    stderr);
    /* Other threads may still be launching, so these rounds stay as they are. */
    for (const tuning_round *round = open_rounds; round; round = round->next)
        record_round(round);
    pthread_mutex_unlock(&lock);
}

/* Finding a launch's series */

static bool has_candidates(const kgen_kernel *kernel)
{
    for (uint32_t n = 0; n < kernel->variant_count; n++)
        if (kernel->variants[n].candidate)
            return true;
    return false;
}

/* A candidate's variants are adjacent. Returns how many labels it found. */
static uint32_t list_labels(const kgen_kernel *kernel, const char *labels[MAX_LABELS])
{
    uint32_t count = 1;
    labels[0] = "default";
    for (uint32_t n = 0; n < kernel->variant_count && count < MAX_LABELS; n++) {
        const char *label = kernel->variants[n].candidate;
        if (label && strcmp(label, labels[count - 1]) != 0)
            labels[count++] = label;
    }
    return count;
}

static char *copy_string(char **to, const char *string)
{
    char *copy = *to;
    *to = stpcpy(copy, string) + 1;
    return copy;
}

static tuned_kernel *new_kernel(const kgen_job *job)
{
    const char *labels[MAX_LABELS];
    const uint32_t count = list_labels(job->kernel, labels);
    size_t bytes = strlen(job->kernel->name) + strlen(job->kernel->fingerprint) + 2;
    for (uint32_t n = 0; n < count; n++)
        bytes += strlen(labels[n]) + 1;
    tuned_kernel *kernel = calloc(1, sizeof *kernel + bytes);
    if (!kernel)
        return NULL;
    char *strings = (char *)(kernel + 1);
    *kernel = (tuned_kernel){.next = kernels, .device = job->device, .label_count = count};
    kernel->name = copy_string(&strings, job->kernel->name);
    kernel->fingerprint = copy_string(&strings, job->kernel->fingerprint);
    for (uint32_t n = 0; n < count; n++)
        kernel->labels[n] = copy_string(&strings, labels[n]);
    return kernels = kernel;
}

static tuned_kernel *find_kernel(const kgen_job *job)
{
    for (tuned_kernel *kernel = kernels; kernel; kernel = kernel->next)
        if (kernel->device == job->device && strcmp(kernel->name, job->kernel->name) == 0 &&
            strcmp(kernel->fingerprint, job->kernel->fingerprint) == 0)
            return kernel;
    return new_kernel(job);
}

/* A kernel's indices or a team's threads along an axis. */
static uint64_t size_along(const kgen_job *job, int axis)
{
    if (!job->grid)
        return kgen_min(job->box.extent[axis], INT64_MAX);
    const int64_t blocks[] = {job->grid->blocks.x, job->grid->blocks.y, job->grid->blocks.z};
    return (uint64_t)blocks[axis] * job->shape.block[axis];
}

static bool has_similar_size(const size_series *series, const kgen_job *job)
{
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++) {
        const uint64_t usual = series->size[axis];
        const uint64_t size = size_along(job, axis);
        if ((size > usual ? size - usual : usual - size) > usual / SIMILAR_SIZE_DIVISOR)
            return false;
    }
    return true;
}

/* Gives NULL if the launch needs a new series, and the kernel already has MAX_SERIES. */
static kgen_status find_series(const kgen_job *job, size_series **series)
{
    tuned_kernel *kernel = find_kernel(job);
    if (!kernel)
        return kgen_out_of_host_memory(sizeof *kernel);
    for (*series = kernel->series; *series; *series = (*series)->next)
        if (has_similar_size(*series, job))
            return KGEN_OK;
    if (kernel->series_count == MAX_SERIES)
        return KGEN_OK;
    *series = calloc(1, sizeof **series);
    if (!*series)
        return kgen_out_of_host_memory(sizeof **series);
    **series = (size_series){.next = kernel->series, .kernel = kernel};
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        (*series)->size[axis] = size_along(job, axis);
    kernel->series = *series;
    kernel->series_count++;
    return KGEN_OK;
}

/* Giving out turns */

static bool is_round_due(const size_series *series)
{
    return series->rounds <= DENSE_ROUNDS ||
           series->launches - series->launches_in_rounds > series->launches / SPARSE_ROUND_DIVISOR;
}

static uint32_t random_below(uint32_t bound)
{
    random_state = random_state * UINT64_C(6364136223846793005) + 1;
    return (uint32_t)(random_state >> 33) % bound;
}

static kgen_status open_round(size_series *series)
{
    tuning_round *round = calloc(1, sizeof *round);
    if (!round)
        return kgen_out_of_host_memory(sizeof *round);
    round->series = series;
    round->is_warm_up = series->rounds++ == 0;
    round->unreported = series->kernel->label_count;
    for (uint32_t n = 0; n < round->unreported; n++) {
        const uint32_t other = random_below(n + 1);
        round->order[n] = round->order[other];
        round->order[other] = n;
    }
    round->next = open_rounds;
    open_rounds = series->round = round;
    return KGEN_OK;
}

/* False, with the job as it was, if none of the label's variants can serve it. */
static bool take_shape(kgen_job *job, const char *candidate)
{
    kgen_job trial = *job;
    if (!kgen_choose_candidate(job, candidate, &trial.shape) ||
        !kgen_fills_warps(job, &trial.shape) || kgen_check_resources(&trial) != KGEN_OK)
        return false;
    job->shape = trial.shape;
    return true;
}

static void give_turn(size_series *series, kgen_job *job, kgen_listeners *listeners)
{
    const tuned_kernel *kernel = series->kernel;
    tuning_round *round = series->round;
    const uint32_t label = round->order[round->taken++];
    round->launches += series->launches - series->launches_in_rounds;
    series->launches_in_rounds = series->launches;
    if (round->taken == kernel->label_count)
        series->round = NULL;

    turn *own = &round->turns[label];
    *own = (turn){round, 1};
    for (int axis = 0; axis < KGEN_MAX_RANK; axis++)
        own->scale *= (double)series->size[axis] / (double)size_along(job, axis);
    if (take_shape(job, label ? kernel->labels[label] : NULL))
        listeners->each[listeners->count++] = (kgen_listener){add_time, own};
    else
        end_turn(round);
}

static kgen_status take_turn(kgen_job *job, kgen_listeners *listeners)
{
    if (!kgen_tuning_file_is_open())
        return KGEN_OK;
    /* The vendor's library has started by now, so our exit handler runs before those that shut it
     * down. */
    has_exit_handler = has_exit_handler || atexit(finish_tuning) == 0;
    if (!has_candidates(job->kernel) || size_along(job, 0) == 0)
        return KGEN_OK;
    size_series *series = NULL;
    KGEN_TRY(find_series(job, &series));
    if (!series)
        return KGEN_OK;
    series->launches++;
    if (!series->round && is_round_due(series))
        KGEN_TRY(open_round(series));
    if (series->round)
        give_turn(series, job, listeners);
    return KGEN_OK;
}

kgen_status kgen_tuner_take_turn(kgen_job *job, kgen_listeners *listeners)
{
    /* Nothing is timed between rounds, so collect the last round's times here. */
    kgen_timers_poll();
    pthread_mutex_lock(&lock);
    const kgen_status status = take_turn(job, listeners);
    pthread_mutex_unlock(&lock);
    return status;
}

/* KGEN_PROFILE=1: adds up each kernel's launches, time, occupancy and bytes, and prints them at
 * exit, with the kernel that took the most time first.
 *
 * The times come from timer.c, later than the launch, so the host does not wait. The bytes are not
 * measured, but computed from the launch's footprints. */
#include "profile.h"

#include "error.h"
#include "footprints.h"
#include "fork.h"
#include "resources.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct profile_row {
    struct profile_row *next;
    uint64_t launches, timed, captured;
    double milliseconds, occupancy_sum;
    double bytes; /* of the launches that ran */
    bool has_unknown_bytes;
    char name[]; /* a copy, since the kernel's library may be unloaded before exit */
} profile_row;

KGEN_DEFINE_LOCK(lock);
static profile_row *rows;

static void sort_rows(void)
{
    profile_row *unsorted = rows;
    rows = NULL;
    while (unsorted) {
        profile_row *row = unsorted;
        unsorted = row->next;
        profile_row **link = &rows;
        while (*link && (*link)->milliseconds > row->milliseconds)
            link = &(*link)->next;
        row->next = *link;
        *link = row;
    }
}

static void print_row(const profile_row *row, int width)
{
    const double mean_ms = row->timed ? row->milliseconds / (double)row->timed : 0;
    char bytes[32] = "-";
    char rate[32] = "-";
    if (row->launches && !row->has_unknown_bytes) {
        (void)snprintf(bytes, sizeof bytes, "%.0f", row->bytes);
        if (mean_ms > 0)
            (void)snprintf(rate, sizeof rate, "%.2f",
                           row->bytes / (double)row->launches / mean_ms / 1e6);
    }
    (void)fprintf(stderr, "%-*s %10" PRIu64 " %12.3f %12.2f %9.0f%% %10" PRIu64 " %15s %10s\n",
                  width, row->name, row->launches, row->milliseconds, 1000 * mean_ms,
                  100 * row->occupancy_sum / (double)(row->launches + row->captured), row->captured,
                  bytes, rate);
}

static void print_profile(void)
{
    static const char heading[] = "kgen profile";
    kgen_timers_finish();
    pthread_mutex_lock(&lock);
    sort_rows();
    int width = (int)strlen(heading);
    for (const profile_row *row = rows; row; row = row->next)
        if ((int)strlen(row->name) > width)
            width = (int)strlen(row->name);
    (void)fprintf(stderr, "%-*s %10s %12s %12s %10s %10s %15s %10s\n", width, heading, "launches",
                  "total ms", "mean us", "occupancy", "captured", "bytes moved", "GB/s");
    for (const profile_row *row = rows; row; row = row->next)
        if (row->launches || row->captured)
            print_row(row, width);
    pthread_mutex_unlock(&lock);
}

static kgen_status find_row(const char *name, profile_row **found)
{
    for (*found = rows; *found; *found = (*found)->next)
        if (strcmp((*found)->name, name) == 0)
            return KGEN_OK;
    const size_t name_size = strlen(name) + 1;
    profile_row *row = calloc(1, sizeof *row + name_size);
    /* The vendor's library has started by now, so our exit handler runs before those that shut it
     * down. */
    if (!row || (!rows && atexit(print_profile) != 0)) {
        free(row);
        return kgen_out_of_host_memory(sizeof *row + name_size);
    }
    memcpy(row->name, name, name_size);
    row->next = rows;
    *found = rows = row;
    return KGEN_OK;
}

static void add_time(void *context, double milliseconds)
{
    profile_row *row = context;
    pthread_mutex_lock(&lock);
    row->timed++;
    row->milliseconds += milliseconds;
    pthread_mutex_unlock(&lock);
}

static double at_most(double value, double limit)
{
    return value < limit ? value : limit;
}

/* A byte counts once if it is loaded and once if it is stored. False if that is not known. */
static bool count_bytes(const kgen_job *job, double *bytes)
{
    const kgen_kernel *kernel = job->kernel;
    if (!kernel->array_count || kernel->touches_other_memory)
        return false;
    const kgen_footprint *footprints = kgen_footprints(job);
    for (uint32_t n = 0; n < kernel->array_count; n++) {
        const kgen_footprint *footprint = &footprints[n];
        if (kgen_is_empty(footprint->possible) || !kgen_array_address(job, &kernel->arrays[n]))
            continue;
        if (!kgen_is_bounded(footprint->possible))
            return false;
        const double size = (double)kgen_distance(footprint->possible) + 1;
        *bytes += at_most(footprint->loaded, size) + at_most(footprint->stored, size);
    }
    return true;
}

/* A loop's label also has its place in the source, as in "relax@heat.c:12". */
static const char *label_of(const kgen_kernel *kernel, char label[KGEN_MESSAGE_SIZE])
{
    if (!kernel->loop)
        return kernel->name;
    const char *slash = strrchr(kernel->loop->file, '/');
    (void)snprintf(label, KGEN_MESSAGE_SIZE, "%s@%s:%u", kernel->name,
                   slash ? slash + 1 : kernel->loop->file, kernel->loop->line);
    return label;
}

kgen_status kgen_run_profiled(const kgen_job *job, bool capturing, kgen_listeners listeners)
{
    /* Asking first also loads the wrapper's code, which would otherwise count as its time. */
    int blocks = 0;
    double occupancy = 0;
    KGEN_TRY(kgen_occupancy(job, &blocks, &occupancy));

    char label[KGEN_MESSAGE_SIZE];
    profile_row *row = NULL;
    pthread_mutex_lock(&lock);
    const kgen_status found = find_row(label_of(job->kernel, label), &row);
    pthread_mutex_unlock(&lock);
    KGEN_TRY(found);

    double bytes = 0;
    const bool has_unknown_bytes = !capturing && !count_bytes(job, &bytes);
    if (!capturing)
        listeners.each[listeners.count++] = (kgen_listener){add_time, row};
    KGEN_TRY(kgen_run_timed(job, listeners));

    pthread_mutex_lock(&lock);
    row->captured += capturing;
    row->launches += !capturing;
    row->occupancy_sum += occupancy;
    row->bytes += bytes;
    row->has_unknown_bytes |= has_unknown_bytes;
    pthread_mutex_unlock(&lock);
    return KGEN_OK;
}
